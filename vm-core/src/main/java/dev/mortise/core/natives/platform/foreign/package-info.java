/** What {@code java.lang.foreign} needs: calls to and from C, and shared arenas. */
@NullMarked
package dev.mortise.core.natives.platform.foreign;

import org.jspecify.annotations.NullMarked;
