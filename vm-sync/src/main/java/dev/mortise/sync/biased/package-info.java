/** Biased locking, with revocation by handshake, epochs and bulk operations. */
@NullMarked
package dev.mortise.sync.biased;

import org.jspecify.annotations.NullMarked;
