/** What every platform native needs: calls into libc, buffers and descriptors. */
@NullMarked
package dev.mortise.core.natives.platform.posix;

import org.jspecify.annotations.NullMarked;
