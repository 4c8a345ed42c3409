/** The natives of sockets, addresses and network interfaces. */
@NullMarked
package dev.mortise.core.natives.platform.net;

import org.jspecify.annotations.NullMarked;
