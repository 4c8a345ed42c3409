/** Class metadata outside the guest heap: layout, subtyping, dispatch tables and loader data. */
@NullMarked
package dev.mortise.heap.klass;

import org.jspecify.annotations.NullMarked;
