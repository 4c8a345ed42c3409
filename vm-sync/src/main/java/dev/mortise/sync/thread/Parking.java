package dev.mortise.sync.thread;

/**
 * Every way in which a protocol passes time. Protocols wait through nothing else, so that a model
 * checker can supply its own and see a lost wake-up.
 */
public interface Parking {
  long FOREVER = 0;

  /**
   * Sleeps until {@link #unpark}, the time-out or no reason at all. The thread counts as stopped
   * meanwhile, so raw addresses are dead afterwards.
   */
  void park(LockThread self, long nanos);

  /** Ends the thread's current or next {@link #park}. Never blocks or polls. */
  void unpark(LockThread thread);

  /**
   * Offers the processor to other threads. Counts as stopped, like {@link #park}. A loop must go on
   * to park, because a yield on a virtual thread need not let every other one run.
   */
  void yieldProcessor(LockThread self);

  /** Idles on the processor for some tens of nanoseconds a step. Never polls. */
  void spin(int steps);

  /**
   * One round of waiting for another thread to finish a step that has no poll in it. Spins in the
   * first rounds, then yields, then naps, but never polls.
   */
  void pause(int round);

  long nanoTime();
}
