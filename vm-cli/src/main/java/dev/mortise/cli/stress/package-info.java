/** The stress command: checks strategies, or runs the user's JCStress tests under them. */
@NullMarked
package dev.mortise.cli.stress;

import org.jspecify.annotations.NullMarked;
