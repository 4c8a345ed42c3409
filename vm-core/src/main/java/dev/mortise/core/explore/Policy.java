package dev.mortise.core.explore;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the decisions of one schedule. */
interface Policy {
  /**
   * Picks the thread to run, or the waiter to wake.
   *
   * @param usual the candidate that is taken if the schedule says nothing
   */
  Strand choose(Schedule.Action action, Strand deciding, List<Strand> candidates, Strand usual);

  /** What the VM does to its heap or its locks before this step, if anything. */
  Schedule.@Nullable Action disturbance(Strand deciding, boolean locking);

  /** Whether the wait or park that this thread begins may return for no reason. */
  boolean wakesSpuriously(Strand waiting);

  /** The thread has yielded, or seems to spin. */
  default void yielded(Strand strand) {}
}
