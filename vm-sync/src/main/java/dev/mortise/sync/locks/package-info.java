/** The face of locking that the interpreter, the compiler and the natives see. */
@NullMarked
package dev.mortise.sync.locks;

import org.jspecify.annotations.NullMarked;
