/** Inflated locks: the monitor pool, the mutex inside a monitor, wait sets and deflation. */
@NullMarked
package dev.mortise.sync.monitor;

import org.jspecify.annotations.NullMarked;
