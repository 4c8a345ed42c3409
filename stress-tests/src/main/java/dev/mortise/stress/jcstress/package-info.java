/** JCStress tests of the production locks: one race a class, each run under every strategy. */
@NullMarked
package dev.mortise.stress.jcstress;

import org.jspecify.annotations.NullMarked;
