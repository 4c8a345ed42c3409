package dev.mortise.sync.biased;

import dev.mortise.sync.event.RevocationScope;

/** Decides when the revocations in one class are so many that a bulk operation is cheaper. */
final class RevocationPolicy {
  private static final int BULK_REBIAS_AT = 20;
  private static final int BULK_REVOKE_AT = 40;
  private static final long DECAY_NANOS = 25_000_000_000L;

  private int revocations;
  private long lastBulkRebias;

  /** Counts one revocation, and tells how to carry it out. */
  RevocationScope count(long nanoTime) {
    boolean rebiased = revocations >= BULK_REBIAS_AT && revocations < BULK_REVOKE_AT;
    if (rebiased && nanoTime - lastBulkRebias >= DECAY_NANOS) {
      revocations = 0; // rebiasing has worked well enough to be tried again
    }
    if (revocations <= BULK_REVOKE_AT) {
      revocations++;
    }
    if (revocations == BULK_REBIAS_AT) {
      lastBulkRebias = nanoTime;
      return RevocationScope.BULK_REBIAS;
    }
    return revocations == BULK_REVOKE_AT ? RevocationScope.BULK_REVOKE : RevocationScope.OBJECT;
  }
}
