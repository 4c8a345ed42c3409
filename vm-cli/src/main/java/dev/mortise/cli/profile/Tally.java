package dev.mortise.cli.profile;

import java.util.concurrent.ThreadLocalRandom;

/** What one thread has done at one site to objects of one class. Only that thread writes it. */
final class Tally {
  /** A site's first holds are all timed. */
  private static final int ALWAYS_TIMED = 64;

  /** After a hold this long, reading the clock for the next one costs little in proportion. */
  private static final long LONG_HOLD_NANOS = 4000;

  /** Gaps grow with the count, between these bounds, so that a busy site seldom reads the clock. */
  private static final int FIRST_GAP_BOUND = 256;

  private static final int LAST_GAP_BOUND = 4096;

  final long key;
  final SiteTotals totals;
  final String thread;
  long acquisitions;
  long recursive;
  long handOffs;

  /** Holds left until the next that is timed, and how many holds that one stands for. */
  int untilTimed = 1;

  int gap = 1;

  Tally(long key, SiteTotals totals, String thread) {
    this.thread = thread;
    this.key = key;
    this.totals = totals;
  }

  static long keyOf(int site, int klassId) {
    return (long) site << Integer.SIZE | klassId;
  }

  /** The gap is random so that it cannot fall in step with a loop in the program. */
  void chooseNextGap(long holdNanos) {
    boolean cheap = acquisitions < ALWAYS_TIMED || holdNanos > LONG_HOLD_NANOS;
    int bound = Math.clamp(acquisitions / LAST_GAP_BOUND, FIRST_GAP_BOUND, LAST_GAP_BOUND);
    gap = cheap ? 1 : ThreadLocalRandom.current().nextInt(1, bound);
    untilTimed = gap;
  }
}
