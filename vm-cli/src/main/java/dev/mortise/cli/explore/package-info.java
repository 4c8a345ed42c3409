/** {@code mortise explore}: searches a program's thread schedules for a failure, and replays it. */
@NullMarked
package dev.mortise.cli.explore;

import org.jspecify.annotations.NullMarked;
