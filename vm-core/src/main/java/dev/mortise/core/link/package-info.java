/** Resolving symbolic references (JVMS 5.4.3), the dynamic ones of java.lang.invoke included. */
@NullMarked
package dev.mortise.core.link;

import org.jspecify.annotations.NullMarked;
