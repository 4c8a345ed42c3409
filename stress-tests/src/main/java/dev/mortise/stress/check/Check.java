package dev.mortise.stress.check;

import java.time.Duration;

/** Something that can show a strategy to be wrong. */
public interface Check {
  String name();

  /** Runs for about this long, or less if there is nothing more to try, and at least once. */
  Verdict run(Duration share) throws Exception;

  /** Who holds and who wants each lock, for when {@link #run} does not return. */
  String describeLocks();

  /** Whether threads are sure to wait for each other for ever, so that patience is wasted. */
  default boolean isDeadlocked() {
    return false;
  }

  /** How long {@link #run} may overrun its share before it counts as hung; at most a minute. */
  default Duration patience() {
    return Duration.ofSeconds(20);
  }

  /** Whether threads of the last run may still be running, and would disturb the next check. */
  default boolean leftThreads() {
    return false;
  }
}
