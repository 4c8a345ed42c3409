package dev.mortise.sync.lightweight;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.monitor.Monitors;
import dev.mortise.sync.monitor.Mutex;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.strategy.InflatingStrategy;
import dev.mortise.sync.thread.LockRecord;
import dev.mortise.sync.thread.LockThread;

/**
 * Stack locking in front of monitors, as in HotSpot 17. The owner copies the mark into its lock
 * record and swaps in the record's offset with one CAS; a second CAS swaps it back.
 *
 * <pre>
 *   owner's exit                             inflater, any thread
 *   X1 CAS mark: my record -> saved mark     I1 CAS mark: that record -> INFLATING
 *   X2 on failure, wait out INFLATING        I2 read the saved mark from the record
 *   X3 exit the monitor                      I3 publish a monitor that holds it
 * </pre>
 *
 * X1 and I1 are atomic on one word. If I1 wins, the owner is held up at X2, so its record outlives
 * I2. There is no poll between I1 and I3, so a collection never sees INFLATING. A saved mark is
 * never rewritten outside a safepoint, which is why the first hash of a held object inflates it.
 *
 * <p>A 32-bit mark reaches only the records in the first 4 GB of stacks. A thread whose stack lies
 * beyond goes straight to a monitor.
 *
 * @param recordOrigin the address from which marks count a record's offset
 */
public record StackLocking(LockParts parts, Monitors monitors, long recordOrigin)
    implements InflatingStrategy {
  public StackLocking(LockParts parts, Mutex mutex) {
    this(parts, Monitors.create(parts, mutex), parts.stacks().base());
  }

  @Override
  public boolean supports(MarkFormat format) {
    return !format.holdsKlass();
  }

  /** Whether a mark has room to name this record. */
  public boolean reaches(long record) {
    return parts.marks().format().reaches(record - recordOrigin);
  }

  /** The mark of an object that is stack-locked through this record. */
  public long markOf(long record) {
    return MarkWord.stackLocked(record - recordOrigin);
  }

  @Override
  public boolean tryEnterUnlinked(LockThread self, @Oop long obj, long record) {
    return tryEnter(self, obj, record);
  }

  @Override
  public boolean tryEnter(LockThread self, @Oop long obj, long record) {
    return tryEnter(self, obj, parts.marks().peek(obj), record);
  }

  /** As {@link #tryEnter(LockThread, long, long)}, given a mark that is not biased. */
  public boolean tryEnter(LockThread self, @Oop long obj, long mark, long record) {
    if (MarkWord.isUnlocked(mark)) {
      parts.records().save(record, mark);
      return reaches(record) && parts.marks().compareAndSet(obj, mark, markOf(record));
    }
    if (MarkWord.isInflated(mark)) {
      return monitors.tryEnter(self, obj, mark, record);
    }
    parts.records().save(record, LockRecord.NOTHING);
    return self.stackContains(recordOf(mark));
  }

  @Override
  public void enter(LockThread self, Handle obj, long record) {
    for (int round = 0; ; round++) {
      long mark = parts.marks().get(obj.oop());
      if (MarkWord.isInflated(mark)
          ? monitors.enter(self, obj, mark, record)
          : tryEnter(self, obj.oop(), mark, record)) {
        return;
      }
      if (MarkWord.isUnlocked(mark)
          && !reaches(record)
          && monitors.inflateAndEnter(self, obj.oop(), mark, mark, record, InflationCause.ENTER)) {
        return;
      }
      if (!tryInflate(self, obj.oop(), mark, InflationCause.CONTENTION)) {
        parts.parking().pause(round);
      }
    }
  }

  @Override
  public boolean tryExit(LockThread self, @Oop long obj, long record, long saved) {
    if (saved == LockRecord.MONITOR) {
      monitors.exit(parts.marks().peek(obj));
      return true;
    }
    return parts.marks().compareAndSet(obj, markOf(record), saved);
  }

  @Override
  public void exit(LockThread self, @Oop long obj, long record, long saved) {
    if (!tryExit(self, obj, record, saved)) {
      monitors.exit(inflateOwned(self, obj, InflationCause.CONTENTION)); // only waits: I1 has won
    }
  }

  @Override
  public boolean tryNotify(@Oop long obj) {
    return !monitors.hasWaiters(obj, parts.marks().peek(obj));
  }

  @Override
  public long inflateOwned(LockThread self, Handle obj, InflationCause cause) {
    return inflateOwned(self, obj.oop(), cause);
  }

  @Override
  public int hashLocked(LockThread self, Handle obj, long mark) {
    long record = recordOf(mark);
    int hash =
        self.stackContains(record) ? parts.marks().format().hash(parts.records().saved(record)) : 0;
    if (hash == 0) {
      tryInflate(self, obj.oop(), mark, InflationCause.HASH);
    }
    return hash;
  }

  @Override
  public long displacedMarkAddress(long mark) {
    return MarkWord.isStackLocked(mark)
        ? recordOf(mark) + LockRecord.SAVED
        : InflatingStrategy.super.displacedMarkAddress(mark);
  }

  private long recordOf(long mark) {
    return recordOrigin + MarkWord.recordOffset(mark);
  }

  private long inflateOwned(LockThread self, @Oop long obj, InflationCause cause) {
    for (int round = 0; ; round++) {
      long mark = parts.marks().get(obj);
      if (MarkWord.isInflated(mark)) {
        return mark;
      }
      if (!tryInflate(self, obj, mark, cause)) {
        parts.parking().pause(round);
      }
    }
  }

  /** I1 to I3, if the mark is a stack lock. */
  private boolean tryInflate(LockThread self, @Oop long obj, long mark, InflationCause cause) {
    if (!MarkWord.isStackLocked(mark)) {
      return false;
    }
    monitors.prepareToInflate(self); // others wait from I1 to I3, so that must be short
    return parts.marks().compareAndSet(obj, mark, MarkWord.INFLATING)
        && monitors.inflateHeld(
            self, obj, MarkWord.INFLATING, parts.records().saved(recordOf(mark)), cause);
  }
}
