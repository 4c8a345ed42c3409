package dev.mortise.sync.fair;

import dev.mortise.sync.monitor.EntryQueue;
import dev.mortise.sync.monitor.QueuedMutex;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.word.Words;

/**
 * Strict FIFO: nobody takes the mutex past a queued thread, and a newcomer joins the queue before
 * it spins. With more threads than processors the next in line is usually asleep, so under
 * contention each acquisition costs a wake-up.
 */
public record FairMutex(Words words, Parking parking, EntryQueue queue) implements QueuedMutex {
  private static final int SPIN_STEPS = 256;

  public FairMutex(LockParts parts) {
    this(parts.words(), parts.parking(), new EntryQueue(parts));
  }

  @Override
  public boolean tryLock(long mutex) {
    return queue.isEmpty(mutex) && words.compareAndSet(mutex, FREE, LOCKED);
  }

  @Override
  public void unlock(long mutex) {
    words.setVolatile(mutex, FREE);
    queue.wakeFirst(mutex);
  }

  @Override
  public void lockAsFirst(LockThread self, long mutex) {
    for (int step = 0; step < SPIN_STEPS && words.getVolatile(mutex) != FREE; step++) {
      parking.spin(1);
    }
    while (!words.compareAndSet(mutex, FREE, LOCKED)) {
      queue.announceSleep(self, mutex);
      if (words.getVolatile(mutex) != FREE) {
        parking.park(self, Parking.FOREVER);
      }
    }
  }
}
