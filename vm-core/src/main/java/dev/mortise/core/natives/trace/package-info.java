/**
 * What a guest learns about its own stack: StackWalker, and the cause of a NullPointerException.
 */
@NullMarked
package dev.mortise.core.natives.trace;

import org.jspecify.annotations.NullMarked;
