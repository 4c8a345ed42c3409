package dev.mortise.sync.thread;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A thread's place in the queues of monitors. A thread is in at most one entry queue and one wait
 * set, so one node serves it for life and blocking allocates nothing.
 */
public final class QueueNode {
  /** The next thread in the entry queue; written by whoever enqueues that thread. */
  public volatile @Nullable LockThread next;

  /** Whether this thread is first in the entry queue; set by the one that was first before it. */
  public volatile boolean first;

  /** True while a wait is undecided. Whoever clears it decides why the wait ended. */
  public final AtomicBoolean waiting = new AtomicBoolean();

  /** Thread indexes of the neighbours in the wait set, or 0. Guarded by the monitor. */
  public int nextWaiter;

  public int previousWaiter;
}
