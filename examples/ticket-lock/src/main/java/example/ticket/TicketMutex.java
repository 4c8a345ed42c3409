package example.ticket;

import dev.mortise.sync.monitor.Mutex;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.word.Words;

/** Threads draw tickets and are served in order. The mutex is free while NEXT equals SERVING. */
public record TicketMutex(Words words, Parking parking) implements Mutex {
  private static final int NEXT = 0;
  private static final int SERVING = 8;

  private static final int YIELDS_BEFORE_NAPPING = 20;
  private static final long NAP_NANOS = 50_000;

  @Override
  public boolean tryLock(long mutex) {
    long serving = words.getVolatile(mutex + SERVING);
    return words.compareAndSet(mutex + NEXT, serving, serving + 1);
  }

  @Override
  public void lock(LockThread self, long mutex) {
    long ticket = words.getAndAdd(mutex + NEXT, 1);
    // Both ways of waiting count as stopped, so a collection need not wait for this thread.
    for (long round = 0; words.getVolatile(mutex + SERVING) != ticket; round++) {
      if (round < YIELDS_BEFORE_NAPPING) {
        parking.yieldProcessor(self);
      } else {
        parking.park(self, NAP_NANOS);
      }
    }
  }

  @Override
  public void unlock(long mutex) {
    words.setRelease(mutex + SERVING, words.get(mutex + SERVING) + 1);
  }
}
