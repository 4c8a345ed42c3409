/** Putting a VM together, booting the class library, and running a program. */
@NullMarked
package dev.mortise.core.boot;

import org.jspecify.annotations.NullMarked;
