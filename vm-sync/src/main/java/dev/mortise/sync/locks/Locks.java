package dev.mortise.sync.locks;

import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.event.LockListener;
import dev.mortise.sync.event.LockOperation;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.strategy.LockStrategy;
import dev.mortise.sync.thread.LockRecord;
import dev.mortise.sync.thread.LockRecords;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.LockThreads;
import org.jspecify.annotations.Nullable;

/**
 * The operations of JLS 17.1 and 17.2 on guest objects. This class keeps each thread's chain of
 * lock records, answers every question of ownership from it, and leaves the rest to the strategy.
 *
 * <p>The {@code try} methods never block, poll or allocate; false means that nothing has changed
 * and that the slow method of the same name must be called. Held in a constant, this record folds
 * away and leaves the strategy's fast path in the caller.
 *
 * <p>A <em>record</em> is an uninitialised {@link LockRecord} in the caller's frame. A
 * <em>floor</em> is the thread's top record when that frame began: a frame may release only what is
 * newer.
 */
public record Locks(
    LockStrategy strategy, LockRecords records, LockThreads threads, LockListener events)
    implements AutoCloseable {
  public Locks(LockStrategy strategy, LockParts parts) {
    this(strategy, parts.records(), parts.threads(), parts.events());
  }

  public boolean tryEnter(LockThread self, @Oop long obj, long record) {
    return self.topRecord < record && tryEnterRecord(self, obj, record);
  }

  /** For a caller that has proved that the record is not in use. */
  boolean tryEnterRecord(LockThread self, @Oop long obj, long record) {
    events.starting(self, obj, LockOperation.TRY_ENTER);
    if (!strategy.tryEnter(self, obj, record)) {
      return false;
    }
    records.push(self, obj, record);
    events.entered(self, obj);
    return true;
  }

  /** Whether an enter would have nothing to do, as for the holder of a bias. */
  public boolean tryEnterReserved(LockThread self, @Oop long obj, int klassId) {
    return strategy.isReservedFor(self, obj, klassId);
  }

  /** Takes the lock. False only if the record is in use and the spill area is full. */
  public boolean enter(LockThread self, Handle obj, long record) {
    long unused = self.topRecord < record ? record : records.freeSpillRecord(self);
    if (unused == 0) {
      return false;
    }
    enterRecord(self, obj, unused);
    return true;
  }

  void enterRecord(LockThread self, Handle obj, long record) {
    events.starting(self, obj.oop(), LockOperation.ENTER);
    strategy.enter(self, obj, record);
    records.push(self, obj.oop(), record);
    events.entered(self, obj.oop());
  }

  public boolean tryExit(LockThread self, @Oop long obj, long floor) {
    long top = self.topRecord;
    return top != floor && records.object(top) == obj && tryExitRecord(self, obj, top);
  }

  /** For a caller that has proved that the record is on top and holds the object. */
  boolean tryExitRecord(LockThread self, @Oop long obj, long record) {
    long saved = records.saved(record);
    events.starting(self, obj, LockOperation.EXIT);
    if (saved != LockRecord.NOTHING && !strategy.tryExit(self, obj, record, saved)) {
      return false;
    }
    self.topRecord = records.previous(record);
    events.exited(self, record);
    return true;
  }

  /** Releases the newest hold on the object; false if there is none above the floor. No poll. */
  public boolean exit(LockThread self, @Oop long obj, long floor) {
    long record = records.newest(self, obj, floor);
    if (record == 0) {
      return false;
    }
    long saved = records.saved(record);
    events.starting(self, obj, LockOperation.EXIT);
    if (saved != LockRecord.NOTHING) {
      strategy.exit(self, obj, record, saved);
    }
    records.unlink(self, record);
    events.exited(self, record);
    return true;
  }

  /** Releases everything that a frame, or with floor 0 a thread, still holds. */
  public void exitAllAbove(LockThread self, long floor) {
    while (self.topRecord != floor) {
      exit(self, records.object(self.topRecord), floor);
    }
  }

  public boolean holds(LockThread self, Handle obj) {
    return records.holds(self, obj.oop());
  }

  /** {@code Object.wait}, for that many nanoseconds, or for ever if 0. */
  public WaitResult await(LockThread self, Handle obj, long nanos) {
    if (!holds(self, obj)) {
      return WaitResult.NOT_OWNER;
    }
    events.starting(self, obj.oop(), LockOperation.WAIT);
    boolean interrupted = self.isInterrupted() || strategy.await(self, obj, nanos);
    events.finished(self, obj.oop(), LockOperation.WAIT);
    if (interrupted) {
      self.clearInterrupt();
      return WaitResult.INTERRUPTED;
    }
    return WaitResult.RETURNED;
  }

  /** {@code Object.notify} or {@code notifyAll}; false if the caller is not the owner. */
  public boolean notify(LockThread self, Handle obj, boolean all) {
    if (!holds(self, obj)) {
      return false;
    }
    events.starting(self, obj.oop(), LockOperation.NOTIFY);
    strategy.notify(self, obj, all);
    events.finished(self, obj.oop(), LockOperation.NOTIFY);
    return true;
  }

  /** The identity hash, or 0 if {@link #identityHash} must be called. */
  public int tryIdentityHash(@Oop long obj) {
    return strategy.tryIdentityHash(obj);
  }

  public int identityHash(LockThread self, Handle obj) {
    events.starting(self, obj.oop(), LockOperation.HASH);
    int hash = strategy.identityHash(self, obj);
    events.finished(self, obj.oop(), LockOperation.HASH);
    return hash;
  }

  /** The mark with which instances of a new klass start. */
  public long prototypeMark(Klass klass) {
    return strategy.prototypeMark(klass);
  }

  /** World stopped: the thread that holds the object, if any. */
  public @Nullable LockThread owner(@Oop long obj) {
    for (LockThread thread : threads.all()) {
      boolean releasedToWait = thread.waitingOn() == obj || thread.blockedOn() == obj;
      if (!releasedToWait && records.holds(thread, obj)) {
        return thread;
      }
    }
    return null;
  }

  /** How a mark reads to a person under this strategy. */
  public String describe(long mark) {
    return strategy.describe(mark);
  }

  @Override
  public void close() {
    strategy.close();
  }
}
