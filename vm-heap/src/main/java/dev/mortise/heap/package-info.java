/** The guest heap's options and its Guice wiring. */
@NullMarked
package dev.mortise.heap;

import org.jspecify.annotations.NullMarked;
