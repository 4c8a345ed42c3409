package dev.mortise.sync.event;

import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.thread.LockThread;

/**
 * The way in which a listener counts uncontended holds without their events, so that compiled code
 * may still put off their lock records. Implement it as a record, which the host's JIT folds away.
 */
public interface Tallying {
  /**
   * Counts an enter that has just succeeded, or returns false to hear of it through {@link
   * LockListener#entered}. This is inlined into compiled guest code.
   *
   * @param reserved whether the lock was this thread's already, as by a bias
   */
  boolean tryTally(
      LockThread thread, @Oop long obj, int klassId, int site, boolean reserved, boolean recursive);

  /** A tallied hold has got the thread's top record after all, and its exit will be reported. */
  void linked(LockThread thread, @Oop long obj, int site);
}
