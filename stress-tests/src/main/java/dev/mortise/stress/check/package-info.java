/**
 * One check of a strategy, and the loop that runs a list of them. It is plain Java, so it also runs
 * as guest code.
 */
@NullMarked
package dev.mortise.stress.check;

import org.jspecify.annotations.NullMarked;
