package dev.mortise.sync.monitor;

import dev.mortise.sync.thread.LockThread;

/**
 * The mutual exclusion inside a monitor: the smaller of the two plug points. One instance serves
 * every monitor, and {@code mutex} is the address of {@link #WORDS} words that are its own.
 *
 * <ul>
 *   <li>All zero means unlocked. The words are not cleared when a monitor is reused.
 *   <li>A mutex is not reentrant and has no owner: one thread may lock it on behalf of another.
 *   <li>Once {@link #unlock} has let go, the monitor may be deflated and reused. The words stay
 *       mutex words, so what is left to do must only be harmless, as a spurious wake-up is.
 *   <li>Only {@link #lock}, {@link #relock} and {@link #linger} may park or poll.
 * </ul>
 */
public interface Mutex {
  int WORDS = 9;

  /** Takes the mutex if that needs no waiting. This is inlined into compiled guest code. */
  boolean tryLock(long mutex);

  void lock(LockThread self, long mutex);

  /** Lets go, with release semantics. This is inlined into compiled guest code. */
  void unlock(long mutex);

  /** Tries for a few microseconds before the thread is reported as blocked. */
  default boolean spin(long mutex) {
    return false;
  }

  /** Lets go on behalf of a thread that is about to wait, and so will not be back soon. */
  default void unlockToWait(long mutex) {
    unlock(mutex);
  }

  /** Whether a thread that is about to wait should {@link #linger}. It still holds the mutex. */
  default boolean lingers(long mutex) {
    return false;
  }

  /** Keeps a waiter awake for a moment, in the hope that its notification is close. */
  default void linger(LockThread waiter, long mutex) {}

  /**
   * Queues a notified thread while it sleeps on; the caller holds the mutex.
   *
   * @return false to have the thread woken at once instead
   */
  default boolean enlist(LockThread waiter, long mutex) {
    return false;
  }

  /** Takes the mutex for a notified thread, which {@link #enlist} has seen or is about to see. */
  default void relock(LockThread self, long mutex) {
    lock(self, mutex);
  }
}
