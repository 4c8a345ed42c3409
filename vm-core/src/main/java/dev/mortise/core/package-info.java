/** Mortise as a library: create a VM, run a program on it, close it. */
@NullMarked
package dev.mortise.core;

import org.jspecify.annotations.NullMarked;
