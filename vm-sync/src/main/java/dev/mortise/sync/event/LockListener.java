package dev.mortise.sync.event;

import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.word.Words;
import org.jspecify.annotations.Nullable;

/**
 * Hears what locks do; add one to the multibinding of this type. Calls come from many threads at
 * once and from inside the protocols, so a listener must not poll, block for long, allocate in the
 * guest heap, lock a guest object or keep an oop.
 */
public interface LockListener {
  /** Every operation starts so. An enter ends in {@link #entered}, an exit in {@link #exited}. */
  default void starting(LockThread thread, @Oop long obj, LockOperation operation) {}

  /** The thread has released the hold that this lock record stood for. */
  default void exited(LockThread thread, long record) {}

  /** The end of a wait, a notify or a hash. The object may have moved since its start. */
  default void finished(LockThread thread, @Oop long obj, LockOperation operation) {}

  /**
   * Asked once: the words through which strategies are to reach marks, if this one watches them.
   */
  default Words watchMarks(Words words) {
    return words;
  }

  /** Asked once: the parking that strategies are to use, if this one watches it. */
  default Parking watchParking(Parking parking) {
    return parking;
  }

  /** Asked once, of a VM's only listener: how to spare it most uncontended enters, if at all. */
  default @Nullable Tallying tallying() {
    return null;
  }

  /** Any successful enter, recursive ones included. Its record is the thread's top one. */
  default void entered(LockThread thread, @Oop long obj) {}

  /** An enter found the lock held by another thread. At most once for each enter. */
  default void contended(LockThread thread, @Oop long obj) {}

  /** The mark names the monitor, which cannot be deflated before this returns. */
  default void inflated(LockThread thread, @Oop long obj, InflationCause cause) {}

  default void deflated(int monitorIndex, DeflationCause cause) {}

  /** A thread had to stop the bias holder, or was the holder, to end a bias. */
  default void revoked(
      LockThread thread, @Oop long obj, RevocationCause cause, RevocationScope scope) {}
}
