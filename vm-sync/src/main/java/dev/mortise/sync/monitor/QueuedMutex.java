package dev.mortise.sync.monitor;

import dev.mortise.sync.thread.LockThread;

/** A mutex whose blocked threads stand in an {@link EntryQueue}; its lock word is at offset 0. */
public interface QueuedMutex extends Mutex {
  long FREE = 0;
  long LOCKED = 1;

  EntryQueue queue();

  /** Takes the mutex for the thread that is first in the queue. */
  void lockAsFirst(LockThread self, long mutex);

  @Override
  default void lock(LockThread self, long mutex) {
    queue().join(self, mutex);
    relock(self, mutex);
  }

  @Override
  default boolean enlist(LockThread waiter, long mutex) {
    queue().joinAsleep(waiter, mutex);
    return true;
  }

  @Override
  default void relock(LockThread self, long mutex) {
    queue().awaitFirst(self);
    lockAsFirst(self, mutex);
    queue().leave(self, mutex);
  }
}
