package dev.mortise.cli.profile;

import java.util.concurrent.ThreadLocalRandom;

/**
 * One thread's enters of one kind, at one site, on objects of one class. Only that thread writes
 * it.
 */
final class Tally {
  // The kinds of enter.
  static final int PLAIN = 0;
  static final int RECURSIVE = 1;
  static final int HANDED_ON = 2;

  private static final int KIND_BITS = 2;
  static final int SITE_SHIFT = KIND_BITS + 24;

  /** A site's first holds are all timed. */
  private static final int ALWAYS_TIMED = 64;

  /** After a hold this long, reading the clock for the next one costs little in proportion. */
  private static final long LONG_HOLD_NANOS = 4000;

  // Gaps grow with the count, so that a busy site seldom reads the clock.
  private static final int FIRST_GAP_BOUND = 256;
  private static final int LAST_GAP_BOUND = 4096;

  final long key;
  final SiteTotals totals;
  final String thread;
  long acquisitions;

  /** Holds left until the next that is timed, and how many holds that one stands for. */
  long untilTimed;

  int gap = 1;

  Tally(long key, SiteTotals totals, String thread) {
    this.thread = thread;
    this.key = key;
    this.totals = totals;
    untilTimed = kind() == RECURSIVE ? Long.MAX_VALUE : 1; // it is part of the hold around it
  }

  static long keyOf(int site, int klassId, int kind) {
    return (long) site << SITE_SHIFT | (long) klassId << KIND_BITS | kind;
  }

  int site() {
    return (int) (key >>> SITE_SHIFT);
  }

  int kind() {
    return (int) key & ((1 << KIND_BITS) - 1);
  }

  void count(int enters) {
    acquisitions += enters;
    untilTimed -= enters;
  }

  /** The gap is random so that it cannot fall in step with a loop in the program. */
  void chooseNextGap(long holdNanos) {
    boolean cheap = acquisitions < ALWAYS_TIMED || holdNanos > LONG_HOLD_NANOS;
    int bound = Math.clamp(acquisitions / LAST_GAP_BOUND, FIRST_GAP_BOUND, LAST_GAP_BOUND);
    gap = cheap ? 1 : ThreadLocalRandom.current().nextInt(1, bound);
    untilTimed = gap;
  }
}
