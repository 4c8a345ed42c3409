package dev.mortise.sync.monitor;

import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.LockThreads;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.word.Words;

/**
 * Wait and notify, as JLS 17.2 has them. A wait set is a ring of threads, oldest first, that only
 * the holder of the monitor's mutex touches.
 *
 * <p>A notification races with an interrupt or a time-out for one CAS on {@link QueueNode#waiting}.
 * If the notifier wins, the waiter returns normally and leaves its interrupt flag alone. If the
 * waiter wins, the notifier goes on to the next one, so the notification is never lost.
 */
record WaitSets(Words words, Parking parking, LockThreads threads, Mutex mutex) {
  /**
   * Releases the mutex, waits and takes it again. The monitor must be pinned.
   *
   * @return whether an interrupt ended the wait
   */
  boolean await(LockThread self, Handle obj, long monitor, long nanos) {
    long lock = monitor + Monitor.MUTEX;
    self.node.waiting.set(true);
    append(self, monitor);
    self.startWaiting(obj, nanos != Parking.FOREVER);
    mutex.unlockToWait(lock);
    sleep(self, lock, nanos);
    boolean notified = !self.node.waiting.compareAndSet(true, false);
    if (notified) {
      mutex.relock(self, lock);
    } else {
      self.startReentering();
      mutex.lock(self, lock);
      remove(self, monitor);
    }
    self.stopBlocking();
    return !notified && self.isInterrupted();
  }

  /** Moves the oldest waiter, or all of them in order, to the mutex's queue. */
  void notify(long monitor, boolean all) {
    for (int oldest = oldest(monitor); oldest != 0; oldest = oldest(monitor)) {
      LockThread waiter = threads.getLive(oldest);
      remove(waiter, monitor);
      if (waiter.node.waiting.compareAndSet(true, false)) {
        waiter.startReentering();
        if (!mutex.enlist(waiter, monitor + Monitor.MUTEX)) {
          parking.unpark(waiter);
        }
        if (!all) {
          return;
        }
      }
    }
  }

  private void sleep(LockThread self, long lock, long nanos) {
    boolean timed = nanos != Parking.FOREVER;
    long start = timed ? parking.nanoTime() : 0;
    mutex.linger(self, lock);
    while (self.node.waiting.get() && !self.isInterrupted()) {
      long left = timed ? nanos - (parking.nanoTime() - start) : Parking.FOREVER;
      if (timed && left <= 0) {
        return;
      }
      parking.park(self, left);
    }
  }

  private int oldest(long monitor) {
    return (int) words.get(monitor + Monitor.WAITERS);
  }

  private void append(LockThread waiter, long monitor) {
    int oldest = oldest(monitor);
    if (oldest == 0) {
      words.set(monitor + Monitor.WAITERS, waiter.index());
      link(waiter.index(), waiter.index());
    } else {
      link(threads.getLive(oldest).node.previousWaiter, waiter.index());
      link(waiter.index(), oldest);
    }
  }

  /** Does nothing if a notifier has already passed over this waiter. */
  private void remove(LockThread waiter, long monitor) {
    int next = waiter.node.nextWaiter;
    if (next == 0) {
      return;
    }
    if (oldest(monitor) == waiter.index()) {
      words.set(monitor + Monitor.WAITERS, next == waiter.index() ? 0 : next);
    }
    link(waiter.node.previousWaiter, next);
    waiter.node.nextWaiter = 0;
  }

  private void link(int earlier, int later) {
    threads.getLive(earlier).node.nextWaiter = later;
    threads.getLive(later).node.previousWaiter = earlier;
  }
}
