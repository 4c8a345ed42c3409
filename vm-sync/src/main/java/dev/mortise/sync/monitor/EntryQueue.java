package dev.mortise.sync.monitor;

import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.LockThreads;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.thread.QueueNode;
import dev.mortise.sync.word.Words;

/**
 * The threads that want a mutex, as an MCS queue. Only the first competes for the mutex; the others
 * sleep until the one before them has got it.
 *
 * <pre>
 *   first thread                          releasing thread
 *   Q1 setVolatile(SLEEPER, me)           R1 setVolatile(lock, free)
 *   Q2 try the lock once more             R2 getVolatile(SLEEPER)
 *   Q3 park                               R3 clear it by CAS, and unpark that thread
 * </pre>
 *
 * Each side writes its word before it reads the other's, so Q2 succeeds or R2 sees the sleeper.
 * While SLEEPER is clear the first thread is awake (HotSpot's "successor") and releases wake
 * nobody. A thread that is made first in its sleep is named in SLEEPER by the holder of the mutex,
 * whose own release then wakes it.
 */
public record EntryQueue(Words words, Parking parking, LockThreads threads) {
  /** Offset of the first mutex word that the queue leaves to its user, after the lock word at 0. */
  public static final int FIRST_FREE_WORD = 24;

  private static final int TAIL = 8;
  private static final int SLEEPER = 16;
  private static final int STEPS_BEFORE_PARKING = 32;

  public EntryQueue(LockParts parts) {
    this(parts.words(), parts.parking(), parts.threads());
  }

  public boolean isEmpty(long mutex) {
    return words.getVolatile(mutex + TAIL) == 0;
  }

  /** Appends the thread, and tells whether that made it first. */
  public boolean join(LockThread thread, long mutex) {
    int last = (int) words.getAndSet(mutex + TAIL, thread.index());
    if (last == 0) {
      thread.node.first = true;
      return true;
    }
    threads.getLive(last).node.next = thread;
    return false;
  }

  /** Appends a thread that may be asleep. The caller holds the mutex. */
  public void joinAsleep(LockThread thread, long mutex) {
    if (join(thread, mutex)) {
      announceSleep(thread, mutex);
    }
  }

  public void awaitFirst(LockThread self) {
    for (int step = 0; step < STEPS_BEFORE_PARKING && !self.node.first; step++) {
      parking.spin(1); // the thread ahead may be leaving the queue this instant
    }
    while (!self.node.first) {
      parking.park(self, Parking.FOREVER);
    }
  }

  /** Q1. */
  public void announceSleep(LockThread first, long mutex) {
    words.setVolatile(mutex + SLEEPER, first.index());
  }

  /** Takes Q1 back, so that releases do not pay for waking a thread that is awake. */
  public void announceAwake(long mutex) {
    words.setVolatile(mutex + SLEEPER, 0);
  }

  /** Removes the first thread, which has just got the mutex, and makes the next one first. */
  public void leave(LockThread self, long mutex) {
    QueueNode node = self.node;
    node.first = false;
    LockThread next = node.next;
    if (next == null) {
      // Before the queue empties: afterwards the word belongs to whoever joins it.
      words.setRelease(mutex + SLEEPER, 0);
      if (words.compareAndSet(mutex + TAIL, self.index(), 0)) {
        return;
      }
      for (int round = 0; next == null; round++) {
        parking.pause(round);
        next = node.next;
      }
    }
    node.next = null;
    announceSleep(next, mutex);
    next.node.first = true;
  }

  /** R2 and R3. */
  public void wakeFirst(long mutex) {
    long sleeper = words.getVolatile(mutex + SLEEPER);
    if (sleeper != 0) {
      wake(mutex, sleeper);
    }
  }

  private void wake(long mutex, long sleeper) {
    if (words.compareAndSet(mutex + SLEEPER, sleeper, 0)) {
      LockThread thread = threads.get((int) sleeper);
      if (thread != null) {
        parking.unpark(thread);
      }
    }
  }
}
