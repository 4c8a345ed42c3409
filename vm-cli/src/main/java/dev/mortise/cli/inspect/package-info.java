/** The inspect command: a look at one class or mark, or a prompt inside a stopped program. */
@NullMarked
package dev.mortise.cli.inspect;

import org.jspecify.annotations.NullMarked;
