/** {@code mortise compare}: measures one program, or the workloads, under each strategy. */
@NullMarked
package dev.mortise.cli.compare;

import org.jspecify.annotations.NullMarked;
