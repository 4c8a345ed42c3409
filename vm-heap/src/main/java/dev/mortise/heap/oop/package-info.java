/** What an object looks like in memory, and how host code holds on to one. */
@NullMarked
package dev.mortise.heap.oop;

import org.jspecify.annotations.NullMarked;
