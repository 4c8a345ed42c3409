/** The lock tracer, which shows every change of a mark word. */
@NullMarked
package dev.mortise.cli.trace;

import org.jspecify.annotations.NullMarked;
