/** JCStress tests in plain Java, and the program that runs any such tests as guest code. */
@NullMarked
package dev.mortise.stress.guest;

import org.jspecify.annotations.NullMarked;
