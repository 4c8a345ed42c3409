/** Mortise's own strategy: a learned bias, a thin lock with a plain exit, and a leasing monitor. */
@NullMarked
package dev.mortise.sync.adaptive;

import org.jspecify.annotations.NullMarked;
