/** Runs the stages of a stress test in worker processes, and survives their crashes and hangs. */
@NullMarked
package dev.mortise.stress.stage;

import org.jspecify.annotations.NullMarked;
