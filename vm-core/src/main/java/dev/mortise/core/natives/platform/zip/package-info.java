/** The natives of {@code java.util.zip}, on the host's zlib. */
@NullMarked
package dev.mortise.core.natives.platform.zip;

import org.jspecify.annotations.NullMarked;
