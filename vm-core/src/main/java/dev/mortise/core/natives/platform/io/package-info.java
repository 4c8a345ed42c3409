/** The natives of {@code java.io}. */
@NullMarked
package dev.mortise.core.natives.platform.io;

import org.jspecify.annotations.NullMarked;
