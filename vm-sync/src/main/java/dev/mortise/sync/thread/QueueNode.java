package dev.mortise.sync.thread;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A thread's place in the queues of monitors. A thread is in at most one entry queue and one wait
 * set, so one node serves it for life and blocking allocates nothing.
 */
public final class QueueNode {
  public static final int NOT_WAITING = 0;

  /** Waiting, but awake: if notified now, the thread takes its monitor back like a newcomer. */
  public static final int LINGERING = 1;

  /** Waiting, and to be queued for its monitor by whoever notifies it. */
  public static final int ASLEEP = 2;

  /** The next thread in the entry queue; written by whoever enqueues that thread. */
  public volatile @Nullable LockThread next;

  /** Whether this thread is first in the entry queue; set by the one that was first before it. */
  public volatile boolean first;

  /** Whoever sets this to {@link #NOT_WAITING} decides why the wait ended. */
  public final AtomicInteger waitState = new AtomicInteger(NOT_WAITING);

  /** Thread indexes of the neighbours in the wait set, or 0. Guarded by the monitor. */
  public int nextWaiter;

  public int previousWaiter;

  public boolean isWaiting() {
    return waitState.get() != NOT_WAITING;
  }
}
