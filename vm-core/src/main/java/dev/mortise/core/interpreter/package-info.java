/** The first tier, and the slow paths of both tiers. */
@NullMarked
package dev.mortise.core.interpreter;

import org.jspecify.annotations.NullMarked;
