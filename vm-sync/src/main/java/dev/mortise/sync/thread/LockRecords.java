package dev.mortise.sync.thread;

import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.word.Words;
import java.util.BitSet;

/**
 * Reads and edits chains of {@link LockRecord}s. A chain belongs to its thread; another thread may
 * use it only in a handshake with that thread or while the world is stopped.
 */
public record LockRecords(Words words) {
  public long saved(long record) {
    return words.get(record + LockRecord.SAVED);
  }

  public void save(long record, long word) {
    words.set(record + LockRecord.SAVED, word);
  }

  public @Oop long object(long record) {
    return words.get(record + LockRecord.OBJECT);
  }

  public void setObject(long record, @Oop long obj) {
    words.set(record + LockRecord.OBJECT, obj);
  }

  public long previous(long record) {
    return words.get(record + LockRecord.PREVIOUS);
  }

  public void push(LockThread thread, @Oop long obj, long record) {
    setObject(record, obj);
    words.set(record + LockRecord.PREVIOUS, thread.topRecord);
    thread.topRecord = record;
  }

  /** Takes a record out of the chain, wherever it is. */
  public void unlink(LockThread thread, long record) {
    if (thread.topRecord == record) {
      thread.topRecord = previous(record);
      return;
    }
    long newer = thread.topRecord;
    while (previous(newer) != record) {
      newer = previous(newer);
    }
    words.set(newer + LockRecord.PREVIOUS, previous(record));
  }

  public boolean holds(LockThread thread, @Oop long obj) {
    return newest(thread, obj, 0) != 0;
  }

  /** The newest record of the object that is newer than {@code floor}, or 0. */
  public long newest(LockThread thread, @Oop long obj, long floor) {
    for (long record = thread.topRecord; record != floor; record = previous(record)) {
      if (object(record) == obj) {
        return record;
      }
    }
    return 0;
  }

  /** The record of the thread's first acquisition of the object, or 0. */
  public long oldest(LockThread thread, @Oop long obj) {
    long oldest = 0;
    for (long record = thread.topRecord; record != 0; record = previous(record)) {
      if (object(record) == obj) {
        oldest = record;
      }
    }
    return oldest;
  }

  /** A place in the thread's spill area that its chain does not use, or 0 if there is none. */
  public long freeSpillRecord(LockThread thread) {
    long spillArea = thread.framesLimit();
    BitSet used = new BitSet();
    for (long record = thread.topRecord; record != 0; record = previous(record)) {
      if (record >= spillArea) {
        used.set((int) ((record - spillArea) / LockRecord.BYTES));
      }
    }
    long free = spillArea + (long) used.nextClearBit(0) * LockRecord.BYTES;
    return free + LockRecord.BYTES <= thread.stack().high() ? free : 0;
  }
}
