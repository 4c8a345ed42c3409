/** Runs a program one thread at a time, under many schedules, and replays the one that fails. */
@NullMarked
package dev.mortise.core.explore;

import org.jspecify.annotations.NullMarked;
