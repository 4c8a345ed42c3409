/** The natives through which a guest reaches Linux: files, sockets, processes and C. */
@NullMarked
package dev.mortise.core.natives.platform;

import org.jspecify.annotations.NullMarked;
