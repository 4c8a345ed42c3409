package dev.mortise.core.explore;

import java.util.concurrent.TimeUnit;

/** Virtual time. It moves a little with each step, and jumps when every thread waits. */
final class Clock {
  /** 2025-01-01T00:00Z, at which every schedule starts. */
  static final long EPOCH_MILLIS = 1_735_689_600_000L;

  private static final long START = TimeUnit.SECONDS.toNanos(1);
  private static final long STEP_NANOS = 1_000;
  private static final long SPINNING_STEP_NANOS = 200_000;
  private static final int READS_THAT_MEAN_SPINNING = 2_000;

  /**
   * How much time may pass in all while threads that could run do not. It lets a short sleep end
   * too soon for a program that relies on it, and leaves generous time-outs alone.
   */
  private static final long SLACK_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private volatile long now = START;
  private long slack = SLACK_NANOS;
  private long stepsWithoutProgress;

  long now() {
    return now;
  }

  long epochNanos() {
    return TimeUnit.MILLISECONDS.toNanos(EPOCH_MILLIS) + now - START;
  }

  long after(long nanos) {
    return nanos >= Strand.NEVER / 2 - now ? Strand.NEVER : now + nanos;
  }

  void tick(Step step) {
    stepsWithoutProgress = step == Step.PROGRESS ? 0 : stepsWithoutProgress + 1;
    jumpTo(
        now + (stepsWithoutProgress > READS_THAT_MEAN_SPINNING ? SPINNING_STEP_NANOS : STEP_NANOS));
  }

  void jumpTo(long time) {
    now = time;
  }

  boolean canHurryTo(long time) {
    return time - now <= slack;
  }

  void hurryTo(long time) {
    slack -= time - now;
    now = time;
  }
}
