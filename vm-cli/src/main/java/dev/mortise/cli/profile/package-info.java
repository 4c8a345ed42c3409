/** The lock profiler, which counts every acquisition by its site and its class. */
@NullMarked
package dev.mortise.cli.profile;

import org.jspecify.annotations.NullMarked;
