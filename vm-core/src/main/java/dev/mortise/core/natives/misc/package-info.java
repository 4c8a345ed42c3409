/** The natives of jdk.internal.misc. */
@NullMarked
package dev.mortise.core.natives.misc;

import org.jspecify.annotations.NullMarked;
