package dev.mortise.sync.monitor;

import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.event.DeflationCause;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.MonitorCache;
import dev.mortise.sync.word.Words;
import org.jspecify.annotations.Nullable;

/**
 * The memory of all monitors, and which of them are in use. Monitors are never unmapped or put to
 * another use while the VM lives, which is what lets {@link Monitors} reuse one at once.
 *
 * <p>There is no deflater thread. Once the limit is reached, a thread that needs monitors deflates
 * idle ones first, concurrently with their users, so memory is bounded however fast objects churn.
 * Nothing here polls, so a collection never sees the lists half changed.
 */
final class MonitorPool {
  private static final int CAPACITY = 1 << 24;
  static final long RESERVED_BYTES = (long) CAPACITY * Monitor.BYTES;

  private static final int LARGEST_CACHE = 64;
  private static final int CANDIDATES_PER_MONITOR = 4;

  private final LockParts parts;
  private final Words words;
  private final Mutex mutex;
  private final long base;
  private final @Nullable MonitorTable table;

  /** Monitors that are cached or whose object may be young; a young sweep visits only these. */
  private final IndexList young = new IndexList();

  private final IndexList old = new IndexList();
  private final IndexList free = new IndexList();
  private int neverUsed = 1;
  private int clockHand;

  /** Written only while the world is stopped. */
  private long sweeps;

  MonitorPool(LockParts parts, Mutex mutex, long base, @Nullable MonitorTable table) {
    this.parts = parts;
    this.words = parts.words();
    this.mutex = mutex;
    this.base = base;
    this.table = table;
    if (table != null) {
      closeUnreachable(address(0)); // what a look-up that fails leads to
    }
  }

  /** A closed monitor with a locked mutex. It stays in the cache until {@link #consume}. */
  int peekFree(LockThread self) {
    MonitorCache cache = self.monitorCache;
    if (cache.size == 0 || cache.sweeps != sweeps) {
      refill(cache);
    }
    return cache.indexes[cache.size - 1];
  }

  void consume(LockThread self) {
    self.monitorCache.size--;
  }

  synchronized int inUse() {
    return young.size() + old.size();
  }

  synchronized void deflateAllIdle() {
    for (IndexList list : new IndexList[] {old, young}) {
      for (int position = list.size() - 1; position >= 0; position--) {
        if (tryDeflate(list.get(position))) {
          free.add(list.removeAt(position));
        }
      }
    }
  }

  synchronized void deflateIfIdle(int index) {
    if (tryDeflate(index)) {
      (young.contains(index) ? young : old).remove(index);
      free.add(index);
    }
  }

  synchronized void sweep(OopVisitor survivors, boolean full) {
    sweeps++;
    while (full && old.size() > 0) {
      young.add(old.removeAt(old.size() - 1));
    }
    for (int position = young.size() - 1; position >= 0; position--) {
      long monitor = address(young.get(position));
      long before = words.get(monitor + Monitor.OBJECT);
      long after = before == Oops.NULL ? Oops.NULL : survivors.visit(before);
      words.set(monitor + Monitor.OBJECT, after);
      if (after == Oops.NULL) {
        int index = young.removeAt(position);
        free.add(index);
        if (before != Oops.NULL) {
          closeUnreachable(monitor);
          if (table != null) {
            table.remove(monitor);
          }
          parts.events().deflated(index, DeflationCause.OBJECT_DIED);
        }
      } else if (!full && after == before && !parts.marks().model().usesHandles()) {
        old.add(young.removeAt(position)); // a young collection moves every young survivor
      }
    }
  }

  private synchronized void refill(MonitorCache cache) {
    int largest = Math.min(LARGEST_CACHE, parts.idleMonitorLimit());
    int wanted = Math.clamp(2L * cache.indexes.length, 1, largest);
    if (wanted != cache.indexes.length) {
      cache.indexes = new int[wanted];
    }
    if (inUse() >= parts.idleMonitorLimit()) {
      deflateIdle(wanted, Math.min(inUse(), CANDIDATES_PER_MONITOR * wanted));
    }
    for (int i = 0; i < wanted; i++) {
      cache.indexes[i] = free.size() > 0 ? free.removeAt(free.size() - 1) : create();
      young.add(cache.indexes[i]);
    }
    cache.size = wanted;
    cache.sweeps = sweeps;
  }

  private int create() {
    if (neverUsed == CAPACITY) {
      throw new OutOfMemoryError("all " + CAPACITY + " monitors are held or waited for");
    }
    closeUnreachable(address(neverUsed));
    return neverUsed++;
  }

  /** Closes a monitor that no thread can be using, so with no protocol. */
  private void closeUnreachable(long monitor) {
    mutex.tryLock(monitor + Monitor.MUTEX);
    words.set(monitor + Monitor.PINS, Monitor.CLOSED);
  }

  /** Goes round both lists like the hand of a clock. */
  private void deflateIdle(int wanted, int candidates) {
    for (int deflated = 0, seen = 0; deflated < wanted && seen < candidates; seen++) {
      if (clockHand >= inUse()) {
        clockHand = 0;
      }
      boolean isOld = clockHand < old.size();
      IndexList list = isOld ? old : young;
      int position = isOld ? clockHand : clockHand - old.size();
      if (tryDeflate(list.get(position))) {
        free.add(list.removeAt(position));
        deflated++;
      }
      clockHand++;
    }
  }

  /** Steps D1 to D3 of the protocol in {@link Monitors}. */
  private boolean tryDeflate(int index) {
    long monitor = address(index);
    if (words.getVolatile(monitor + Monitor.PINS) != 0 || !mutex.tryLock(monitor + Monitor.MUTEX)) {
      return false;
    }
    if (!words.compareAndSet(monitor + Monitor.PINS, 0, Monitor.CLOSED)) {
      mutex.unlock(monitor + Monitor.MUTEX);
      return false;
    }
    long obj = words.get(monitor + Monitor.OBJECT);
    if (table != null) {
      table.deflate(obj, monitor);
    } else {
      words.set(monitor + Monitor.OBJECT, Oops.NULL);
      parts.marks().setRelease(obj, words.get(monitor + Monitor.HEADER));
    }
    parts.events().deflated(index, DeflationCause.IDLE);
    return true;
  }

  private long address(int index) {
    return base + (long) index * Monitor.BYTES;
  }
}
