package dev.mortise.sync.event;

import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.thread.LockThread;

/**
 * Hears what locks do; add one to the multibinding of this type. Calls come from many threads at
 * once and from inside the protocols, so a listener must not poll, block for long, allocate in the
 * guest heap, lock a guest object or keep an oop.
 */
public interface LockListener {
  /** Any successful enter, recursive ones included. */
  default void entered(LockThread thread, @Oop long obj) {}

  /** An enter found the lock held by another thread. At most once for each enter. */
  default void contended(LockThread thread, @Oop long obj) {}

  default void inflated(LockThread thread, @Oop long obj, InflationCause cause) {}

  default void deflated(int monitorIndex, DeflationCause cause) {}

  /** A thread had to stop the bias holder, or was the holder, to end a bias. */
  default void revoked(
      LockThread thread, @Oop long obj, RevocationCause cause, RevocationScope scope) {}
}
