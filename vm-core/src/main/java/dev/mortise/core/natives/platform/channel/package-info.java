/** The natives of NIO's channels and selectors. */
@NullMarked
package dev.mortise.core.natives.platform.channel;

import org.jspecify.annotations.NullMarked;
