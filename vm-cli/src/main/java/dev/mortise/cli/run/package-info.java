/** {@code mortise run}: one program on one VM, in this process. */
@NullMarked
package dev.mortise.cli.run;

import org.jspecify.annotations.NullMarked;
