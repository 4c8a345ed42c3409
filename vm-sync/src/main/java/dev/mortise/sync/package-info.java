/** Everything behind {@code synchronized}; {@link dev.mortise.sync.SyncModule} wires it up. */
@NullMarked
package dev.mortise.sync;

import org.jspecify.annotations.NullMarked;
