package dev.mortise.core.explore;

import java.util.List;

/**
 * What went wrong in one schedule.
 *
 * @param identity equal for failures that count as the same while a schedule is shortened
 * @param details a line for each thread that takes part
 */
public record Failure(Kind kind, String identity, String summary, List<String> details) {
  /** The ways to fail. */
  public enum Kind {
    /** No thread can run, and one of them waits for a lock or a class that another has. */
    DEADLOCK,
    /** No thread can run, and all wait for a signal. */
    LOST_WAKE_UP,
    EXCEPTION,
    EXIT,
    STEP_LIMIT
  }

  boolean isSameAs(Failure other) {
    return kind == other.kind && identity.equals(other.identity);
  }
}
