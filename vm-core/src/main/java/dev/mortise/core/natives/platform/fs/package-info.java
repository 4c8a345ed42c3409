/** The natives of the NIO file system. */
@NullMarked
package dev.mortise.core.natives.platform.fs;

import org.jspecify.annotations.NullMarked;
