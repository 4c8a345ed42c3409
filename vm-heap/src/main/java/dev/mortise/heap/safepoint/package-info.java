/** Stopping one guest thread, or all of them, where their references are known. */
@NullMarked
package dev.mortise.heap.safepoint;

import org.jspecify.annotations.NullMarked;
