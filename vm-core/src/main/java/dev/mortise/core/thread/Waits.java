package dev.mortise.core.thread;

import dev.mortise.sync.thread.ThreadStatus;
import java.util.concurrent.TimeUnit;

/**
 * How often, and for how long, one thread has blocked and waited. Its changes of status are ordered
 * by the locks that cause them, and the totals are read while it is stopped.
 */
public final class Waits {
  /** The times are -1 unless they are being measured. */
  public record Totals(
      long blockedCount, long blockedMillis, long waitedCount, long waitedMillis) {}

  private final ThreadCensus census;
  private boolean blocked;
  private boolean waiting;
  private long blockedCount;
  private long waitedCount;
  private long blockedNanos;
  private long waitedNanos;

  /** When the status last changed; 0 if that was not timed. */
  private long since;

  Waits(ThreadCensus census) {
    this.census = census;
  }

  void changeTo(ThreadStatus status) {
    if (census.timesWaits()) {
      settle();
    } else {
      since = 0;
    }
    boolean wasBlocked = blocked;
    blocked = status == ThreadStatus.BLOCKED;
    waiting = JvmtiThreadState.isWaiting(JvmtiThreadState.of(status));
    blockedCount += blocked && !wasBlocked ? 1 : 0;
    waitedCount += waiting ? 1 : 0;
  }

  private void settle() {
    long now = System.nanoTime();
    long elapsed = since == 0 ? 0 : now - since;
    blockedNanos += blocked ? elapsed : 0;
    waitedNanos += waiting ? elapsed : 0;
    since = now;
  }

  public Totals totals() {
    if (!census.timesWaits()) {
      return new Totals(blockedCount, -1, waitedCount, -1);
    }
    settle();
    return new Totals(
        blockedCount,
        TimeUnit.NANOSECONDS.toMillis(blockedNanos),
        waitedCount,
        TimeUnit.NANOSECONDS.toMillis(waitedNanos));
  }

  public void resetTimes() {
    blockedNanos = 0;
    waitedNanos = 0;
    since = 0;
  }
}
