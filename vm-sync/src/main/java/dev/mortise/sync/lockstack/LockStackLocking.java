package dev.mortise.sync.lockstack;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.monitor.Monitors;
import dev.mortise.sync.monitor.Mutex;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.strategy.InflatingStrategy;
import dev.mortise.sync.strategy.MarkField;
import dev.mortise.sync.strategy.MarkText;
import dev.mortise.sync.thread.LockRecord;
import dev.mortise.sync.thread.LockRecords;
import dev.mortise.sync.thread.LockThread;
import java.util.List;

/**
 * HotSpot 25's default. One CAS turns the tag from 01 to 00 and leaves hash and age in place; the
 * owner is whichever thread has the object on its lock stack. Here that stack is the lock records
 * whose saved word is an unlocked mark, for an object's first entry, or AGAIN. {@link
 * LockThread#strategyWord} has its depth, and above that the first record of the object on top, or
 * 0 when only a search of the chain can tell.
 *
 * <p>Every write to the mark is a CAS, so anyone may add a hash or install a monitor at any time,
 * and the owner finds out when its own CAS fails. HotSpot's limits are kept, to be a fair witness:
 * eight entries, and re-entry only of the top one. Anything more inflates.
 */
public record LockStackLocking(LockParts parts, Monitors monitors) implements InflatingStrategy {
  private static final int CAPACITY = 8;
  private static final int DEPTH_BITS = 4;
  private static final long DEPTH_MASK = (1 << DEPTH_BITS) - 1;
  private static final long AGAIN = 2;
  private static final long UNLOCKED_BIT = 1;

  public LockStackLocking(LockParts parts, Mutex mutex) {
    this(parts, Monitors.create(parts, mutex));
  }

  @Override
  public boolean tryEnterUnlinked(LockThread self, @Oop long obj, long record) {
    long mark = parts.marks().peek(obj);
    if (MarkWord.isInflated(mark)) {
      return monitors.tryEnter(self, obj, mark, record);
    }
    long depth = depth(self);
    if (!MarkWord.isUnlocked(mark)) {
      long top = self.strategyWord >>> DEPTH_BITS;
      return top != 0 && parts.records().object(top) == obj && tryEnterAgain(self, record);
    }
    if (depth == CAPACITY || !parts.marks().compareAndSet(obj, mark, mark & ~UNLOCKED_BIT)) {
      return false;
    }
    parts.records().save(record, mark);
    parts.records().setObject(record, obj);
    self.strategyWord = record << DEPTH_BITS | (depth + 1);
    return true;
  }

  @Override
  public boolean tryEnter(LockThread self, @Oop long obj, long record) {
    return tryEnterUnlinked(self, obj, record)
        || (!MarkWord.isInflated(parts.marks().peek(obj))
            && isOnTop(self, obj)
            && tryEnterAgain(self, record));
  }

  private boolean tryEnterAgain(LockThread self, long record) {
    if (depth(self) == CAPACITY) {
      return false;
    }
    parts.records().save(record, AGAIN);
    self.strategyWord++;
    return true;
  }

  private static long depth(LockThread self) {
    return self.strategyWord & DEPTH_MASK;
  }

  @Override
  public void enter(LockThread self, Handle obj, long record) {
    for (int round = 0; ; round++) {
      long mark = parts.marks().get(obj.oop());
      if (MarkWord.isInflated(mark)
          ? monitors.enter(self, obj, mark, record)
          : tryEnter(self, obj.oop(), record)) {
        return;
      }
      if (MarkWord.isInflated(mark)) {
        parts.parking().pause(round);
      } else if (depth(self) == CAPACITY) {
        moveToMonitor(self, oldestEntry(self), InflationCause.NESTING);
      } else if (parts.records().holds(self, obj.oop())) {
        moveToMonitor(self, obj.oop(), InflationCause.NESTING);
      } else if (!MarkWord.isUnlocked(mark)) {
        monitors.inflateHeld(self, obj.oop(), mark, mark | UNLOCKED_BIT, InflationCause.CONTENTION);
      }
    }
  }

  @Override
  public boolean tryExit(LockThread self, @Oop long obj, long record, long saved) {
    if (saved == AGAIN) {
      self.strategyWord--;
      return true;
    }
    if (saved == LockRecord.MONITOR) {
      monitors.exit(obj, parts.marks().peek(obj));
      return true;
    }
    // The mark is seldom changed under its owner, and reading it just after a CAS is slow.
    return tryPop(self, obj, saved & ~UNLOCKED_BIT);
  }

  private boolean tryPop(LockThread self, @Oop long obj, long mark) {
    if (MarkWord.isInflated(mark)) {
      monitors.exit(obj, mark);
    } else if (!parts.marks().compareAndSet(obj, mark, mark | UNLOCKED_BIT)) {
      return false;
    }
    self.strategyWord = depth(self) - 1;
    return true;
  }

  @Override
  public void exit(LockThread self, @Oop long obj, long record, long saved) {
    // The mark can change twice more: it gets a hash, and it gets a monitor.
    boolean released = tryExit(self, obj, record, saved);
    while (!released) {
      released = tryPop(self, obj, parts.marks().get(obj));
    }
  }

  @Override
  public boolean tryNotify(@Oop long obj) {
    return !monitors.hasWaiters(obj, parts.marks().peek(obj));
  }

  @Override
  public long inflateOwned(LockThread self, Handle obj, InflationCause cause) {
    long mark = parts.marks().get(obj.oop());
    return MarkWord.isInflated(mark) ? mark : moveToMonitor(self, obj.oop(), cause);
  }

  @Override
  public int tryIdentityHash(@Oop long obj) {
    long mark = parts.marks().peek(obj);
    return MarkWord.isInflated(mark)
        ? monitors.peekHash(obj, mark)
        : parts.marks().format().hash(mark);
  }

  @Override
  public boolean supports(MarkFormat format) {
    return true;
  }

  @Override
  public int hashLocked(LockThread self, Handle obj, long mark) {
    return hashInPlace(self, obj.oop(), mark);
  }

  @Override
  public String describe(long mark) {
    MarkFormat format = parts.marks().format();
    return MarkWord.isInflated(mark) || MarkWord.isUnlocked(mark)
        ? MarkText.describe(format, mark)
        : "fast-locked (" + MarkText.hashAndAge(format, mark) + ")";
  }

  @Override
  public List<MarkField> fields(long mark) {
    return MarkField.of(
        parts.marks().format(), MarkWord.isInflated(mark) ? mark : MarkWord.UNLOCKED);
  }

  private boolean isOnTop(LockThread self, @Oop long obj) {
    long record = depth(self) == 0 ? 0 : self.topRecord;
    while (record != 0 && !isEntry(record)) {
      record = parts.records().previous(record);
    }
    return record != 0 && parts.records().object(record) == obj;
  }

  private boolean isEntry(long record) {
    long saved = parts.records().saved(record);
    return MarkWord.isUnlocked(saved) || saved == AGAIN;
  }

  private @Oop long oldestEntry(LockThread self) {
    long record = self.topRecord;
    for (long left = depth(self); !isEntry(record) || --left > 0; ) {
      record = parts.records().previous(record);
    }
    return parts.records().object(record);
  }

  /** Inflates an object that the caller holds and takes its entries off the lock stack. */
  private long moveToMonitor(LockThread self, @Oop long obj, InflationCause cause) {
    long mark = parts.marks().get(obj);
    while (!MarkWord.isInflated(mark)) {
      monitors.inflateHeld(self, obj, mark, mark | UNLOCKED_BIT, cause);
      mark = parts.marks().get(obj);
    }
    LockRecords records = parts.records();
    for (long record = self.topRecord; record != 0; record = records.previous(record)) {
      if (records.object(record) == obj && isEntry(record)) {
        self.strategyWord = depth(self) - 1;
        if (records.saved(record) != AGAIN) {
          records.save(record, LockRecord.MONITOR);
          break;
        }
        records.save(record, LockRecord.NOTHING);
      }
    }
    return mark;
  }
}
