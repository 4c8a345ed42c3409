package dev.mortise.sync.monitor;

import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.word.Words;

/**
 * HotSpot's policy. A newcomer spins for as long as spinning has lately paid on this mutex, then
 * queues. A release wakes the oldest queued thread but hands it nothing: it competes with the
 * newcomers, which is fast and may starve it.
 */
public record BargingMutex(Words words, Parking parking, EntryQueue queue) implements QueuedMutex {
  /** How far the spin budget is below its maximum, so that a new mutex starts with all of it. */
  private static final int SPIN_DEBT = EntryQueue.FIRST_FREE_WORD;

  private static final int MIN_SPIN_STEPS = 16;
  private static final int MAX_SPIN_STEPS = 1024;
  private static final int LONGEST_GAP = 64;
  private static final int BONUS = 32;
  private static final int PENALTY = 128;

  public BargingMutex(LockParts parts) {
    this(parts.words(), parts.parking(), new EntryQueue(parts));
  }

  @Override
  public boolean tryLock(long mutex) {
    return words.compareAndSet(mutex, FREE, LOCKED);
  }

  @Override
  public void unlock(long mutex) {
    words.setVolatile(mutex, FREE);
    queue.wakeFirst(mutex);
  }

  @Override
  public boolean spin(long mutex) {
    long debt = words.get(mutex + SPIN_DEBT); // racy, but only a hint
    int spent = 0;
    for (int gap = 4; spent < MAX_SPIN_STEPS - debt; gap = Math.min(2 * gap, LONGEST_GAP)) {
      parking.spin(gap);
      spent += gap;
      if (words.getVolatile(mutex) == FREE) {
        if (!tryLock(mutex)) {
          return false; // others are after it too; that says nothing about the budget
        }
        words.set(mutex + SPIN_DEBT, Math.max(0, debt - BONUS));
        return true;
      }
    }
    words.set(mutex + SPIN_DEBT, Math.min(MAX_SPIN_STEPS - MIN_SPIN_STEPS, debt + PENALTY));
    return false;
  }

  @Override
  public void lockAsFirst(LockThread self, long mutex) {
    while (!tryLock(mutex) && !spin(mutex)) {
      queue.announceSleep(self, mutex);
      if (tryLock(mutex)) {
        return;
      }
      parking.park(self, Parking.FOREVER);
    }
  }
}
