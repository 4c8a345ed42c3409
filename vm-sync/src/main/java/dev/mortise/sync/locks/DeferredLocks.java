package dev.mortise.sync.locks;

import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.event.LockEvents;
import dev.mortise.sync.event.Tallying;
import dev.mortise.sync.thread.LockRecord;
import dev.mortise.sync.thread.LockThread;
import org.jspecify.annotations.Nullable;

/**
 * Locking for compiled code, which puts off linking a lock record for as long as nobody can look at
 * the chain. Most critical sections end before that.
 *
 * <p>The caller keeps the <em>state</em> of each hold. Before a safepoint, and before it uses
 * {@link Locks}, it must {@link #link} all its holds, oldest first. It has proved that their
 * records are not in use, and releases the newest hold first.
 */
public record DeferredLocks(Locks locks, @Nullable Tallying tallying) {
  /** The record is in the chain. As the result of an enter, it means that nothing was done. */
  public static final int LINKED = 0;

  /** The lock is reserved for the thread: nothing has been written, and exit has nothing to do. */
  public static final int RESERVED = 1;

  /** The strategy has taken the lock and left its word in the record. */
  public static final int TAKEN = 2;

  public DeferredLocks(Locks locks) {
    this(locks, locks.events().tallying());
  }

  /** False if a listener needs events that a hold without a record does not report. */
  public boolean mayDefer() {
    return !isHeard() || tallies();
  }

  public boolean isHeard() {
    return LockEvents.isHeard(locks.events());
  }

  /** Whether each deferred enter must be followed by {@link #tryEnterTally}. */
  public boolean tallies() {
    return tallying != null;
  }

  public long reservation(LockThread self, int klassId) {
    return locks.strategy().reservation(self, klassId);
  }

  public int tryEnterReserved(LockThread self, @Oop long obj, int klassId, long reservation) {
    return locks.strategy().isReservedFor(self, obj, klassId, reservation) ? RESERVED : LINKED;
  }

  public int tryEnterTaken(LockThread self, @Oop long obj, long record) {
    return locks.strategy().tryEnterUnlinked(self, obj, record) ? TAKEN : LINKED;
  }

  /**
   * Shows a deferred enter to the listener. False means "call {@link #tryEnterLinked}".
   *
   * @param heldAround whether one of the caller's unlinked holds is of the same object
   */
  public boolean tryEnterTally(
      LockThread self, @Oop long obj, int klassId, int site, int state, boolean heldAround) {
    boolean recursive = heldAround || locks.records().holds(self, obj);
    return state != LINKED
        && tallying != null
        && tallying.tryTally(self, obj, klassId, site, state == RESERVED, recursive);
  }

  /** Completes, with record and event, an enter that has got as far as this state. */
  public boolean tryEnterLinked(LockThread self, @Oop long obj, long record, int state) {
    if (state == LINKED) {
      return locks.tryEnterRecord(self, obj, record);
    }
    push(self, obj, record, state);
    locks.events().entered(self, obj);
    return true;
  }

  /** The slow path, which may block. */
  public void enter(LockThread self, @Oop long obj, long record) {
    int handles = self.handleMark();
    locks.enterRecord(self, self.handle(obj), record);
    self.releaseHandles(handles);
  }

  /** Gives a hold that is not yet linked its record. */
  public void link(LockThread self, @Oop long obj, long record, int state, int site) {
    push(self, obj, record, state);
    if (tallying != null) {
      tallying.linked(self, obj, site);
    }
  }

  private void push(LockThread self, @Oop long obj, long record, int state) {
    if (state == RESERVED) {
      locks.records().save(record, LockRecord.NOTHING);
    }
    locks.records().push(self, obj, record);
  }

  /** For the lock's holder. True if nobody waits; false means "call {@link #notifyHeld}". */
  public boolean tryNotify(@Oop long obj) {
    return locks.strategy().tryNotify(obj);
  }

  public void notifyHeld(LockThread self, @Oop long obj, boolean all) {
    int handles = self.handleMark();
    locks.strategy().notify(self, self.handle(obj), all);
    self.releaseHandles(handles);
  }

  /** False means that nothing has changed, and that {@link #exit} must be called. */
  public boolean tryExit(LockThread self, @Oop long obj, long record, int state) {
    if (state == LINKED) {
      return locks.tryExitRecord(self, obj, record);
    }
    long saved = state == RESERVED ? LockRecord.NOTHING : locks.records().saved(record);
    return saved == LockRecord.NOTHING
        || locks.strategy().tryExitUnlinked(self, obj, record, saved);
  }

  public void exit(LockThread self, @Oop long obj, long record, int state) {
    if (state == LINKED) {
      locks.exit(self, obj, locks.records().previous(record));
    } else {
      locks.strategy().exit(self, obj, record, locks.records().saved(record));
    }
  }
}
