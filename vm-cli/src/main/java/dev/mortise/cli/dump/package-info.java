/** Thread dumps in jstack's form, and the signal that asks for one. */
@NullMarked
package dev.mortise.cli.dump;

import org.jspecify.annotations.NullMarked;
