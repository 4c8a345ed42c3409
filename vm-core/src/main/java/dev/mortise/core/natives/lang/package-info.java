/** The natives of java.lang. */
@NullMarked
package dev.mortise.core.natives.lang;

import org.jspecify.annotations.NullMarked;
