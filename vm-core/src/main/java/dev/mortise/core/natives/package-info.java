/** The way from a guest's native method to the host method that implements it. */
@NullMarked
package dev.mortise.core.natives;

import org.jspecify.annotations.NullMarked;
