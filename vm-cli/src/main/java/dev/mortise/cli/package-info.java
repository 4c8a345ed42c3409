/** The entry point of the {@code mortise} command. */
@NullMarked
package dev.mortise.cli;

import org.jspecify.annotations.NullMarked;
