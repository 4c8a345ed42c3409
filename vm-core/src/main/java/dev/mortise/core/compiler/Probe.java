package dev.mortise.core.compiler;

import java.util.OptionalInt;

/**
 * What one instruction has met in one chain of inlined calls: the way that a branch went, a
 * receiver's klass id, or whether a lock was reserved. The counts are racy by design.
 */
final class Probe {
  static final HostMember NOTE = HostMember.method(Probe.class, "note");

  /** Fewer exits than this may be a trickle, which would not have had the code replaced. */
  private static final int MISSES_TO_REFUTE = 32;

  private final int enoughSamples;
  private int first;
  private int firstCount;
  private int second;
  private int secondCount;
  private int samples;
  private int misses;

  Probe(int enoughSamples) {
    this.enoughSamples = enoughSamples;
  }

  /** Called by generated code. */
  void note(int value) {
    samples++;
    if (firstCount == 0 || value == first) {
      first = value;
      firstCount++;
    } else if (secondCount == 0 || value == second) {
      second = value;
      secondCount++;
    }
  }

  /** Code that relied on this probe has left for the interpreter. */
  void missed() {
    misses = Math.min(misses + 1, MISSES_TO_REFUTE);
  }

  /** The value that came every time. */
  OptionalInt only() {
    return secondCount == 0 && isTrusted() ? OptionalInt.of(first) : OptionalInt.empty();
  }

  /** Whether a value came more than {@code rarity} times as often as all others. */
  boolean isUsually(int value, int rarity) {
    int count = value == first ? firstCount : value == second ? secondCount : 0;
    return isTrusted() && count > (long) rarity * (samples - count);
  }

  private boolean isTrusted() {
    return samples >= enoughSamples && misses < MISSES_TO_REFUTE;
  }
}
