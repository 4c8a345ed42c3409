package dev.mortise.core.code;

/** What a MONITOR_ENTER has met in the interpreter. The counts are racy by design. */
public final class LockLink implements Link {
  /** Leaving compiled code costs about this many acquisitions. */
  public static final int RARITY = 200;

  private int reserved;
  private int others;

  /** Notes whether the lock was already reserved for the thread, as by a bias. */
  public void count(boolean wasReserved) {
    if (!wasReserved) {
      others = Math.max(others, others + 1);
    } else {
      reserved = Math.max(reserved, reserved + 1);
    }
  }

  /** Whether compiled code may leave every other case to the interpreter. */
  public boolean isNearlyAlwaysReserved() {
    return reserved > (long) RARITY * others;
  }
}
