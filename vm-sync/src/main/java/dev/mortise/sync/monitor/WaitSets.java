package dev.mortise.sync.monitor;

import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.LockThreads;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.thread.QueueNode;
import dev.mortise.sync.word.Words;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Wait and notify, as JLS 17.2 has them. A wait set is a ring of threads, oldest first, that only
 * the holder of the monitor's mutex touches.
 *
 * <p>A notification races with an interrupt or a time-out for one swap on {@link
 * QueueNode#waitState}. If the notifier wins, the waiter returns normally and leaves its interrupt
 * flag alone. If the waiter wins, the notifier goes on to the next one, so the notification is
 * never lost.
 */
record WaitSets(Words words, Parking parking, LockThreads threads, Mutex mutex) {
  /**
   * Releases the mutex, waits and takes it again. The monitor must be pinned.
   *
   * @return whether an interrupt ended the wait
   */
  boolean await(LockThread self, Handle obj, long monitor, long nanos) {
    long lock = monitor + Monitor.MUTEX;
    boolean timed = nanos != Parking.FOREVER;
    long deadline = timed ? parking.nanoTime() + nanos : 0;
    boolean lingers = mutex.lingers(lock);
    AtomicInteger state = self.node.waitState;
    state.set(lingers ? QueueNode.LINGERING : QueueNode.ASLEEP);
    append(self, monitor);
    self.startWaiting(obj, timed);
    mutex.unlockToWait(lock);
    if (lingers) {
      mutex.linger(self, lock);
    }
    boolean notified = true;
    if (lingers && !state.compareAndSet(QueueNode.LINGERING, QueueNode.ASLEEP)) {
      lockAsNewcomer(self, lock);
    } else {
      sleep(self, timed, deadline);
      notified = state.getAndSet(QueueNode.NOT_WAITING) == QueueNode.NOT_WAITING;
      if (notified) {
        mutex.relock(self, lock);
      } else {
        self.startReentering();
        lockAsNewcomer(self, lock);
        remove(self, monitor);
      }
    }
    self.stopBlocking();
    return !notified && self.isInterrupted();
  }

  /** Moves the oldest waiter, or all of them in order, to the mutex's queue. */
  void notify(long monitor, boolean all) {
    for (int oldest = oldest(monitor); oldest != 0; oldest = oldest(monitor)) {
      LockThread waiter = threads.getLive(oldest);
      remove(waiter, monitor);
      int state = waiter.node.waitState.getAndSet(QueueNode.NOT_WAITING);
      if (state != QueueNode.NOT_WAITING) {
        waiter.startReentering();
        if (state == QueueNode.ASLEEP && !mutex.enlist(waiter, monitor + Monitor.MUTEX)) {
          parking.unpark(waiter);
        }
        if (!all) {
          return;
        }
      }
    }
  }

  private void lockAsNewcomer(LockThread self, long lock) {
    if (!mutex.tryLock(lock) && !mutex.spin(lock)) {
      mutex.lock(self, lock);
    }
  }

  private void sleep(LockThread self, boolean timed, long deadline) {
    while (self.node.isWaiting() && !self.isInterrupted()) {
      long left = timed ? deadline - parking.nanoTime() : Parking.FOREVER;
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
