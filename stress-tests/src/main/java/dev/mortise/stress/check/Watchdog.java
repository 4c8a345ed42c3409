package dev.mortise.stress.check;

import java.time.Duration;

/**
 * A time-out that is counted in ticks for which the caller has waited, and not by the clock. A
 * process that was stopped, as by Ctrl-Z, has then not hung.
 */
public final class Watchdog {
  public static final long TICK_MILLIS = 250;

  private long ticksLeft;

  public Watchdog(Duration limit) {
    ticksLeft = Math.ceilDiv(limit.toMillis(), TICK_MILLIS);
  }

  /** Notes that one tick has passed in vain, and says whether that was the last. */
  public boolean expires() {
    return --ticksLeft <= 0;
  }
}
