/** The natives of Class and of core reflection. */
@NullMarked
package dev.mortise.core.natives.reflect;

import org.jspecify.annotations.NullMarked;
