/**
 * Mortise as a library: create a VM, run a program on it, close it. This package and {@code
 * options} are the API of vm-core, with the annotations in {@code natives}; the rest is internal.
 */
@NullMarked
package dev.mortise.core;

import org.jspecify.annotations.NullMarked;
