/** Raw memory: the C library, address space, guest stacks and id tables. */
@NullMarked
package dev.mortise.heap.memory;

import org.jspecify.annotations.NullMarked;
