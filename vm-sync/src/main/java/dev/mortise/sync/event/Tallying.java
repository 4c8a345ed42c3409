package dev.mortise.sync.event;

import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.thread.LockThread;

/**
 * A listener that can count most uncontended holds without their events, so that compiled code may
 * still put off their lock records. That applies only while it is the VM's one listener.
 */
public interface Tallying extends LockListener {
  /**
   * Counts an enter that has just succeeded, or returns false to hear of it through {@link
   * #entered}. This is inlined into compiled guest code.
   *
   * @param reserved whether the lock was this thread's already, as by a bias
   */
  boolean tryTally(
      LockThread thread, @Oop long obj, int klassId, int site, boolean reserved, boolean recursive);

  /** A tallied hold has got the thread's top record after all, and will end in {@link #exited}. */
  void linked(LockThread thread, @Oop long obj, int site);
}
