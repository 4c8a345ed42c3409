package dev.mortise.sync.adaptive;

import dev.mortise.sync.monitor.EntryQueue;
import dev.mortise.sync.monitor.QueuedMutex;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.word.Words;

/**
 * A mutex for throughput with bounded waits. A lock that one thread takes again and again runs
 * fastest if nobody else touches its cache line, so contenders <em>sample</em> a count of releases.
 * While that count races, they leave the lock alone and queue; the first in the queue grants the
 * running thread a lease, and then reserves the lock for itself. A lock with gaps between its uses
 * is simply taken, so work outside it stays parallel.
 *
 * <p><b>No starvation.</b> The queue is FIFO, and its first thread sets RESERVATION after a lease
 * or, at the latest, after {@link #PATIENCE}. Release stores that word into the lock word, and only
 * the first thread takes the lock from that state. It clears the word once it holds the lock, so no
 * release can be carrying a stale reservation.
 *
 * <p>With more threads than processors, the first thread may be woken and yet not get to run. Once
 * it is {@link #OVERDUE}, newcomers that collide queue behind it, and so leave it a processor.
 *
 * <p><b>No fence on release.</b> R1 of {@link EntryQueue} is only a release store, so R2 may miss a
 * sleeper that in turn missed R1. The waiter pays instead: it looks again after a pause, which
 * nearly always suffices, and never sleeps without a time-out, which always does.
 */
public record LeasingMutex(Words words, Parking parking, EntryQueue queue) implements QueuedMutex {
  private static final long RESERVED = 2;

  private static final int RELEASES = EntryQueue.FIRST_FREE_WORD;

  /** {@code FREE} or {@code RESERVED}: what the next release leaves in the lock word. */
  private static final int RESERVATION = RELEASES + 8;

  /** How many more newcomers may trust the last sample, which found gaps. Racy, but only a hint. */
  private static final int CALM = RESERVATION + 8;

  /** The index of the first thread while it sleeps through a lease. */
  private static final int LESSOR = CALM + 8;

  /** How many waits have begun since one ended while lingering. Racy, but only a hint. */
  private static final int LONG_WAITS = LESSOR + 8;

  /** When the queue last got a new first thread. Racy, but only a hint. */
  private static final int FIRST_SINCE = LONG_WAITS + 8;

  // All in nanoseconds.
  private static final long SHORTEST_SAMPLE = 400;
  private static final long LONGEST_SAMPLE = 1_600;
  private static final long BUSY_PERIOD = 60;
  private static final long NEWCOMER_SPIN = 8_000;
  private static final long WATCH = 20_000;
  private static final long LEASE = 100_000;
  private static final long PATIENCE = 500_000;
  private static final long OVERDUE = 1_000_000;
  private static final long LONGEST_SLEEP = 1_000_000_000;
  private static final long LINGER_SPINNING = 300;
  private static final long LINGER = 60_000;

  private static final int COLLISIONS_PER_SAMPLE = 16;
  private static final int QUICK_TRIES = 8;
  private static final int LONG_WAITS_TO_STOP_LINGERING = 8;
  private static final int WAITS_BETWEEN_PROBES = 32;

  public LeasingMutex(LockParts parts) {
    this(parts.words(), parts.parking(), new EntryQueue(parts));
  }

  @Override
  public boolean tryLock(long mutex) {
    return words.compareAndSet(mutex, FREE, LOCKED);
  }

  @Override
  public void unlock(long mutex) {
    words.set(mutex + RELEASES, words.get(mutex + RELEASES) + 1);
    words.setRelease(mutex, words.get(mutex + RESERVATION));
    queue.wakeFirst(mutex);
  }

  @Override
  public void unlockToWait(long mutex) {
    unlock(mutex);
    LockThread lessor = queue.threads().get((int) words.getVolatile(mutex + LESSOR));
    if (lessor != null) {
      parking.unpark(lessor);
    }
  }

  @Override
  public boolean spin(long mutex) {
    long calm = words.get(mutex + CALM);
    for (int tries = 0; calm > 0 && tries < QUICK_TRIES; tries++) {
      parking.spin(2);
      if (words.getVolatile(mutex) == FREE && tryLock(mutex)) {
        words.set(mutex + CALM, calm - 1);
        return true;
      }
    }
    if (isFirstOverdue(mutex)) {
      return false;
    }
    for (long spent = 0; spent < NEWCOMER_SPIN; spent += SHORTEST_SAMPLE) {
      if (isBusy(mutex, SHORTEST_SAMPLE)) {
        return false;
      }
      long state = words.getVolatile(mutex);
      if (state == RESERVED) {
        return false;
      }
      if (state == FREE && tryLock(mutex)) {
        words.set(mutex + CALM, COLLISIONS_PER_SAMPLE);
        return true;
      }
    }
    return false;
  }

  private boolean isFirstOverdue(long mutex) {
    return !queue.isEmpty(mutex) && parking.nanoTime() - words.get(mutex + FIRST_SINCE) > OVERDUE;
  }

  @Override
  public boolean enlist(LockThread waiter, long mutex) {
    if (queue.isEmpty(mutex)) {
      words.set(mutex + FIRST_SINCE, parking.nanoTime());
    }
    return QueuedMutex.super.enlist(waiter, mutex);
  }

  @Override
  public void lockAsFirst(LockThread self, long mutex) {
    queue.announceAwake(mutex);
    long now = parking.nanoTime();
    words.set(mutex + FIRST_SINCE, now);
    compete(self, mutex, now);
    words.set(mutex + FIRST_SINCE, parking.nanoTime()); // for the next thread, which may be asleep
  }

  private void compete(LockThread self, long mutex, long becameFirst) {
    long awoke = becameFirst;
    for (long sample = SHORTEST_SAMPLE; ; sample = Math.min(2 * sample, LONGEST_SAMPLE)) {
      boolean busy = isBusy(mutex, sample);
      if (!busy && tryLockAsFirst(mutex)) {
        return;
      }
      long now = parking.nanoTime();
      long waited = now - becameFirst;
      if (waited >= (busy ? LEASE : PATIENCE)) {
        lockByReservation(self, mutex);
        return;
      }
      if (now - awoke >= WATCH) {
        if (busy) {
          sleepThroughLease(self, mutex, LEASE - waited);
        } else {
          sleepUntilRelease(self, mutex, PATIENCE - waited);
        }
        awoke = parking.nanoTime();
      }
    }
  }

  /** A notification often comes sooner than a parked thread could be woken. */
  @Override
  public boolean lingers(long mutex) {
    long longWaits = words.get(mutex + LONG_WAITS);
    words.set(mutex + LONG_WAITS, longWaits + 1);
    return longWaits < LONG_WAITS_TO_STOP_LINGERING || longWaits % WAITS_BETWEEN_PROBES == 0;
  }

  @Override
  public void linger(LockThread waiter, long mutex) {
    long start = parking.nanoTime();
    for (long spent = 0; waiter.node.isWaiting(); spent = parking.nanoTime() - start) {
      if (spent >= LINGER) {
        return;
      } else if (spent < LINGER_SPINNING) {
        parking.spin(2);
      } else {
        parking.yieldProcessor(waiter);
      }
    }
    words.set(mutex + LONG_WAITS, 0);
  }

  private void lockByReservation(LockThread self, long mutex) {
    words.setVolatile(mutex + RESERVATION, RESERVED);
    long sleep = PATIENCE;
    long awoke = parking.nanoTime();
    while (!tryLockAsFirst(mutex)) {
      idle(SHORTEST_SAMPLE);
      if (parking.nanoTime() - awoke >= WATCH) {
        sleepUntilRelease(self, mutex, sleep);
        sleep = Math.min(8 * sleep, LONGEST_SLEEP);
        awoke = parking.nanoTime();
      }
    }
    words.set(mutex + RESERVATION, FREE);
  }

  private boolean tryLockAsFirst(long mutex) {
    long state = words.getVolatile(mutex);
    return state != LOCKED && words.compareAndSet(mutex, state, LOCKED);
  }

  private void sleepUntilRelease(LockThread self, long mutex, long atMost) {
    queue.announceSleep(self, mutex);
    idle(SHORTEST_SAMPLE);
    if (words.getVolatile(mutex) == LOCKED) {
      parking.park(self, atMost);
    }
    queue.announceAwake(mutex);
  }

  private void sleepThroughLease(LockThread self, long mutex, long nanos) {
    words.setVolatile(mutex + LESSOR, self.index());
    parking.park(self, nanos);
    words.setRelease(mutex + LESSOR, 0);
  }

  /** Keeps off the cache line for a while, and tells whether the lock was in constant use. */
  private boolean isBusy(long mutex, long nanos) {
    long before = words.getVolatile(mutex + RELEASES);
    idle(nanos);
    return words.getVolatile(mutex + RELEASES) - before >= nanos / BUSY_PERIOD;
  }

  private void idle(long nanos) {
    long start = parking.nanoTime();
    do {
      parking.spin(2);
    } while (parking.nanoTime() - start < nanos);
  }
}
