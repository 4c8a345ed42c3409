package dev.mortise.sync.monitor;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.thread.LockRecord;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.word.Words;
import org.jspecify.annotations.Nullable;

/**
 * Inflated locks: the last resort of every built-in strategy. A method that takes a {@code mark}
 * wants an inflated one, just read from the object with no poll since.
 *
 * <p>A monitor is <em>open</em> while it serves an object. A free one is <em>closed</em>: its mutex
 * is locked and it cannot be pinned. So a monitor is born held and dies held.
 *
 * <pre>
 *   user, by the mutex       user, by a pin              deflater
 *   E1 read the mark         P1 read the mark            D1 tryLock the mutex
 *   E2 lock the mutex        P2 CAS pins + 1, if open    D2 CAS pins from 0 to CLOSED, else unlock
 *   E3 OBJECT is mine?       P3 OBJECT is mine?          D3 setRelease(mark, HEADER)
 * </pre>
 *
 * D1 excludes E2 and D2 excludes P2, so after either the monitor stays with its object, and HEADER
 * is frozen after D2. The monitor may have been deflated and reused since the mark was read; E3 and
 * P3 notice, and the user lets go and starts again from the mark. That check is what spares
 * deflation a handshake. A thread pins before it parks, and before it writes a hash.
 *
 * @param table null unless the mark holds the klass. Then the mark keeps its hash and age, E1 and
 *     P1 also ask the table for the monitor, and D3 changes only the tag
 */
public record Monitors(
    LockParts parts,
    Words words,
    Mutex mutex,
    long base,
    @Nullable MonitorTable table,
    Internals internals) {
  public static final int BYTES_EACH = Monitor.BYTES;

  /** The parts that no fast path needs. */
  public static final class Internals {
    private final MonitorPool pool;
    private final WaitSets waitSets;

    private Internals(LockParts parts, Mutex mutex, long base, @Nullable MonitorTable table) {
      pool = new MonitorPool(parts, mutex, base, table);
      waitSets = new WaitSets(parts.words(), parts.parking(), parts.threads(), mutex);
    }
  }

  /** Reserves an empty pool of monitors. */
  public static Monitors create(LockParts parts, Mutex mutex) {
    long base = parts.reservations().reserve(MonitorPool.RESERVED_BYTES);
    MonitorTable table = parts.marks().format().holdsKlass() ? new MonitorTable(parts) : null;
    return new Monitors(
        parts, parts.words(), mutex, base, table, new Internals(parts, mutex, base, table));
  }

  /** Enters if the monitor is free or already this thread's. */
  public boolean tryEnter(LockThread self, @Oop long obj, long mark, long record) {
    return tryEnterMonitor(self, obj, find(obj, mark), record);
  }

  private boolean tryEnterMonitor(LockThread self, @Oop long obj, long monitor, long record) {
    if (words.get(monitor + Monitor.OWNER) == self.index()) {
      words.set(record + LockRecord.SAVED, LockRecord.NOTHING);
      return true;
    }
    return mutex.tryLock(monitor + Monitor.MUTEX) && claim(self, obj, monitor, record);
  }

  /**
   * Enters, parking if need be.
   *
   * @return false if the monitor was deflated, and the caller must start again from the mark
   */
  public boolean enter(LockThread self, Handle obj, long mark, long record) {
    long monitor = find(obj.oop(), mark);
    long lock = monitor + Monitor.MUTEX;
    if (tryEnterMonitor(self, obj.oop(), monitor, record)) {
      return true;
    }
    if (words.get(monitor + Monitor.OWNER) == Monitor.ANONYMOUS
        && parts.records().holds(self, obj.oop())) {
      words.set(monitor + Monitor.OWNER, self.index());
      parts.records().save(record, LockRecord.NOTHING);
      return true;
    }
    if (mutex.spin(lock)) {
      boolean entered = claim(self, obj.oop(), monitor, record);
      if (entered) {
        parts.events().contended(self, obj.oop());
      }
      return entered;
    }
    if (!pin(obj.oop(), monitor)) {
      return false;
    }
    parts.events().contended(self, obj.oop());
    self.startBlocking(obj);
    mutex.lock(self, lock);
    self.stopBlocking();
    unpin(monitor);
    return claim(self, obj.oop(), monitor, record);
  }

  /** Releases a monitor that the caller holds. */
  public void exit(@Oop long obj, long mark) {
    exitMonitor(find(obj, mark));
  }

  /** The same, for a strategy whose marks always name their monitors. */
  public void exit(long mark) {
    exitMonitor(address(mark));
  }

  private void exitMonitor(long monitor) {
    words.set(monitor + Monitor.OWNER, Monitor.NOBODY);
    mutex.unlock(monitor + Monitor.MUTEX);
  }

  /** Sets a free monitor aside, so that this thread's next inflation need not visit the pool. */
  public void prepareToInflate(LockThread self) {
    internals.pool.peekFree(self);
  }

  /** Inflates an unlocked object and enters it, with one CAS. False if the mark has changed. */
  public boolean inflateAndEnter(
      LockThread self, @Oop long obj, long mark, long header, long record, InflationCause cause) {
    parts.records().save(record, LockRecord.MONITOR);
    return inflate(self, obj, mark, header, self.index(), cause);
  }

  /**
   * Inflates an object that some thread holds in a cheaper way. That thread owns the monitor, and
   * must find out from the mark when it exits. False if the mark has changed.
   */
  public boolean inflateHeld(
      LockThread self, @Oop long obj, long mark, long header, InflationCause cause) {
    return inflate(self, obj, mark, header, Monitor.ANONYMOUS, cause);
  }

  /**
   * Waits on a monitor that the caller holds.
   *
   * @return whether an interrupt ended the wait
   */
  public boolean await(LockThread self, Handle obj, long mark, long nanos) {
    long monitor = find(obj.oop(), mark);
    for (int round = 0; !pin(obj.oop(), monitor); round++) {
      parts.parking().pause(round); // held, so not deflated: its inflater has yet to open it
    }
    words.set(monitor + Monitor.OWNER, Monitor.NOBODY);
    boolean interrupted = internals.waitSets.await(self, obj, monitor, nanos);
    words.set(monitor + Monitor.OWNER, self.index());
    unpin(monitor);
    return interrupted;
  }

  /** Whether a notification by the object's holder, which has just read this mark, finds anyone. */
  public boolean hasWaiters(@Oop long obj, long mark) {
    return MarkWord.isInflated(mark) && words.get(find(obj, mark) + Monitor.WAITERS) != 0;
  }

  /** Notifies on a monitor that the caller holds. */
  public void notify(@Oop long obj, long mark, boolean all) {
    internals.waitSets.notify(find(obj, mark), all);
  }

  /** The hash in the displaced mark, read with no atomic; 0 if there is none or it is in doubt. */
  public int peekHash(@Oop long obj, long mark) {
    MarkFormat format = parts.marks().format();
    if (table != null) {
      return format.hash(mark);
    }
    long monitor = address(mark);
    long generation = words.getVolatile(monitor + Monitor.GENERATION);
    if (parts.marks().get(obj) != mark) {
      return 0;
    }
    long header = words.getVolatile(monitor + Monitor.HEADER);
    return words.getVolatile(monitor + Monitor.GENERATION) == generation ? format.hash(header) : 0;
  }

  /** The hash in the displaced mark, made if need be; 0 if the monitor was deflated. */
  public int hash(LockThread self, @Oop long obj, long mark) {
    MarkFormat format = parts.marks().format();
    if (table != null) {
      return format.hash(mark);
    }
    long monitor = address(mark);
    if (!pin(obj, monitor)) {
      return 0;
    }
    long header = words.getVolatile(monitor + Monitor.HEADER);
    if (format.hash(header) == 0) {
      // Only another hash can make this fail, and then that one stands.
      words.compareAndSet(monitor + Monitor.HEADER, header, withNewHash(self, header));
      header = words.getVolatile(monitor + Monitor.HEADER);
    }
    unpin(monitor);
    return format.hash(header);
  }

  private long withNewHash(LockThread self, long header) {
    MarkFormat format = parts.marks().format();
    return format.withHash(header, format.toHash(self.nextHash()));
  }

  /** Where the displaced mark is; 0 if inflation displaces nothing. */
  public long headerAddress(long mark) {
    return table != null ? 0 : address(mark) + Monitor.HEADER;
  }

  /** The number of an inflated object's monitor. */
  public int indexOf(@Oop long obj, long mark) {
    return (int) ((find(obj, mark) - base) / Monitor.BYTES);
  }

  /** How many monitors serve an object or lie in a thread's cache. */
  public int inUse() {
    return internals.pool.inUse();
  }

  /** Deflates the idle monitors. The caller is a running thread, or has stopped the world. */
  public void deflateIdle() {
    internals.pool.deflateAllIdle();
  }

  /** Deflates one monitor, whatever object it serves by now, unless it is in use. */
  public void deflateIfIdle(long mark) {
    if (words.getVolatile(address(mark) + Monitor.PINS) == 0) {
      internals.pool.deflateIfIdle(MarkWord.monitorIndex(mark));
    }
  }

  /** World stopped: follows the objects that moved and frees the monitors of those that died. */
  public void sweep(OopVisitor survivors, boolean full) {
    internals.pool.sweep(survivors, full);
  }

  private long address(long mark) {
    return base + (long) MarkWord.monitorIndex(mark) * Monitor.BYTES;
  }

  /** A table that has no monitor for the object gives monitor 0, which is closed for good. */
  private long find(@Oop long obj, long mark) {
    return table == null ? address(mark) : Math.max(base, table.find(obj, mark));
  }

  /** E3. */
  private boolean claim(LockThread self, @Oop long obj, long monitor, long record) {
    if (words.get(monitor + Monitor.OBJECT) != obj) {
      mutex.unlock(monitor + Monitor.MUTEX);
      return false;
    }
    words.set(monitor + Monitor.OWNER, self.index());
    words.set(record + LockRecord.SAVED, LockRecord.MONITOR);
    return true;
  }

  /** P2 and P3. */
  private boolean pin(@Oop long obj, long monitor) {
    long pins;
    do {
      pins = words.getVolatile(monitor + Monitor.PINS);
      if (pins == Monitor.CLOSED) {
        return false;
      }
    } while (!words.compareAndSet(monitor + Monitor.PINS, pins, pins + 1));
    if (words.get(monitor + Monitor.OBJECT) != obj) {
      unpin(monitor);
      return false;
    }
    return true;
  }

  private void unpin(long monitor) {
    words.getAndAdd(monitor + Monitor.PINS, -1);
  }

  private boolean inflate(
      LockThread self, @Oop long obj, long mark, long header, long owner, InflationCause cause) {
    long inflated = MarkWord.inflated(internals.pool.peekFree(self));
    long monitor = address(inflated);
    words.set(monitor + Monitor.GENERATION, words.get(monitor + Monitor.GENERATION) + 1);
    boolean needsHash = table != null && parts.marks().format().hash(header) == 0;
    words.setRelease(monitor + Monitor.HEADER, needsHash ? withNewHash(self, header) : header);
    words.set(monitor + Monitor.OWNER, owner);
    if (!install(obj, mark, inflated)) {
      words.set(monitor + Monitor.OBJECT, Oops.NULL);
      words.set(monitor + Monitor.OWNER, Monitor.NOBODY);
      return false;
    }
    internals.pool.consume(self);
    parts.events().inflated(self, obj, cause);
    words.setRelease(monitor + Monitor.PINS, 0);
    return true;
  }

  private boolean install(@Oop long obj, long mark, long inflated) {
    if (table != null) {
      return table.install(obj, mark, address(inflated));
    }
    words.set(address(inflated) + Monitor.OBJECT, obj);
    return parts.marks().compareAndSet(obj, mark, inflated);
  }
}
