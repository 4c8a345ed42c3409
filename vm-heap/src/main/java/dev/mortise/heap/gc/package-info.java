/** Allocation, roots, reference objects and the interface that a collector implements. */
@NullMarked
package dev.mortise.heap.gc;

import org.jspecify.annotations.NullMarked;
