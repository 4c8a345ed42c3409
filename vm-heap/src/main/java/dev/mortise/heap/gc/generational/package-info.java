/** The default collector: a copying young generation in front of a compacted old one. */
@NullMarked
package dev.mortise.heap.gc.generational;

import org.jspecify.annotations.NullMarked;
