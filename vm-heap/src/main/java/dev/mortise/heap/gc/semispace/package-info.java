/** The textbook copying collector, as the example of how to write one. */
@NullMarked
package dev.mortise.heap.gc.semispace;

import org.jspecify.annotations.NullMarked;
