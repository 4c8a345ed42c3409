/** The second tier: turns hot register code into host bytecode, which the host's JIT compiles. */
@NullMarked
package dev.mortise.core.compiler;

import org.jspecify.annotations.NullMarked;
