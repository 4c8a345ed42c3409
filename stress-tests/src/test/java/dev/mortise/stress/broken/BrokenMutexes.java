package dev.mortise.stress.broken;

import dev.mortise.sync.monitor.EntryQueue;
import dev.mortise.sync.monitor.QueuedMutex;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.Parking;

/** Mutexes with one fault each. */
final class BrokenMutexes {
  private BrokenMutexes() {}

  /** A sound mutex that never spins. */
  static class Plain implements QueuedMutex {
    final LockParts parts;
    private final EntryQueue queue;

    Plain(LockParts parts) {
      this.parts = parts;
      this.queue = new EntryQueue(parts);
    }

    @Override
    public EntryQueue queue() {
      return queue;
    }

    @Override
    public boolean tryLock(long mutex) {
      return parts.words().compareAndSet(mutex, FREE, LOCKED);
    }

    @Override
    public void unlock(long mutex) {
      parts.words().setVolatile(mutex, FREE);
      queue.wakeFirst(mutex);
    }

    @Override
    public void lockAsFirst(LockThread self, long mutex) {
      while (!tryLock(mutex)) {
        queue.announceSleep(self, mutex);
        if (mustSleep(mutex)) {
          parts.parking().park(self, Parking.FOREVER);
        }
      }
    }

    boolean mustSleep(long mutex) {
      return parts.words().getVolatile(mutex) != FREE;
    }
  }

  static final class NoRecheckBeforeParking extends Plain {
    NoRecheckBeforeParking(LockParts parts) {
      super(parts);
    }

    @Override
    boolean mustSleep(long mutex) {
      return true;
    }
  }

  static final class NoWakeUp extends Plain {
    NoWakeUp(LockParts parts) {
      super(parts);
    }

    @Override
    public void unlock(long mutex) {
      parts.words().setVolatile(mutex, FREE);
    }
  }

  static final class OpenDoor extends Plain {
    OpenDoor(LockParts parts) {
      super(parts);
    }

    @Override
    public void lock(LockThread self, long mutex) {
      tryLock(mutex);
    }
  }
}
