/** Reads a command line as {@code java} does, and prepares what it names for a VM. */
@NullMarked
package dev.mortise.cli.launch;

import org.jspecify.annotations.NullMarked;
