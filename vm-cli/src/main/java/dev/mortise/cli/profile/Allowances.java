package dev.mortise.cli.profile;

import org.jspecify.annotations.Nullable;

/**
 * Enters that one thread's tallies have counted in advance, so that each costs only a decrement.
 * What is left unused is taken off again. A word of the table holds a tally's key above a count.
 */
final class Allowances {
  private static final int COUNT_BITS = 12;
  private static final int MAX_COUNT = (1 << COUNT_BITS) - 1;
  private static final int SLOTS = 128;

  /** Also in {@code LockThread.allowances}, where compiled code finds it in one load. */
  final long[] words = new long[SLOTS];

  private final @Nullable Tally[] owners = new Tally[SLOTS];

  /** A count of 0 borrows from the key, and keys that differ by one never share a slot. */
  static boolean tryUse(long[] words, long key) {
    int slot = slotOf(key);
    if (slot >= words.length || (words[slot] - 1) >>> COUNT_BITS != key) {
      return false;
    }
    words[slot]--;
    return true;
  }

  private static int slotOf(long key) {
    return (int) (key + 3 * (key >>> Tally.SITE_SHIFT)) & (SLOTS - 1);
  }

  /** Lets the tally's enters pass until the next one that is to be timed. */
  void grant(Tally tally) {
    int slot = slotOf(tally.key);
    settle(slot);
    int count = Math.clamp(tally.untilTimed - 1L, 0, MAX_COUNT);
    tally.count(count);
    owners[slot] = tally;
    words[slot] = tally.key << COUNT_BITS | count;
  }

  void settleAll() {
    for (int slot = 0; slot < SLOTS; slot++) {
      settle(slot);
    }
  }

  private void settle(int slot) {
    Tally owner = owners[slot];
    if (owner != null) {
      owner.count(-((int) words[slot] & MAX_COUNT));
      owners[slot] = null;
      words[slot] = 0;
    }
  }
}
