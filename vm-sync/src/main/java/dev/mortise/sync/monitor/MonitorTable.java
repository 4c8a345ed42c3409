package dev.mortise.sync.monitor;

import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.word.Marks;
import dev.mortise.sync.word.Words;

/**
 * Finds the monitor of an object whose mark has no room to name it, as with the compact header.
 * Inflation gives the object an identity hash and changes the tag; the monitor is filed under that
 * hash, in a chain through its NEXT word.
 *
 * <p>The tag, the monitor's OBJECT and the chain change together, under the table's guard, and
 * OBJECT is set only once the tag is. So a monitor whose OBJECT is the object is its monitor,
 * however it was reached, and readers take no lock. A reader may miss, since a monitor can be
 * reused in another chain under its feet; then it looks again under the guard. Nothing here polls.
 */
record MonitorTable(Words words, Marks marks, long buckets, Object guard) {
  /** Four for each monitor that may lie idle. */
  private static final int BUCKETS = 1 << 17;

  MonitorTable(LockParts parts) {
    this(
        parts.words(),
        parts.marks(),
        parts.reservations().reserve((long) BUCKETS * Long.BYTES),
        new Object());
  }

  /** The address of the object's monitor, or 0 if it has been deflated since the mark was read. */
  long find(@Oop long obj, long mark) {
    long monitor = search(obj, mark);
    return monitor != 0 ? monitor : searchGuarded(obj, mark);
  }

  private long search(@Oop long obj, long mark) {
    long monitor = words.getVolatile(bucket(mark));
    while (monitor != 0 && words.getVolatile(monitor + Monitor.OBJECT) != obj) {
      monitor = words.getVolatile(monitor + Monitor.NEXT);
    }
    return monitor;
  }

  private long searchGuarded(@Oop long obj, long mark) {
    synchronized (guard) {
      return search(obj, mark);
    }
  }

  /** Files a monitor whose HEADER has a hash. False if the object's mark has changed. */
  boolean install(@Oop long obj, long mark, long monitor) {
    long header = words.get(monitor + Monitor.HEADER);
    synchronized (guard) {
      if (!marks.compareAndSet(obj, mark, MarkWord.withTag(header, MarkWord.INFLATED_TAG))) {
        return false;
      }
      words.setRelease(monitor + Monitor.OBJECT, obj);
      words.setRelease(monitor + Monitor.NEXT, words.get(bucket(header)));
      words.setRelease(bucket(header), monitor);
      return true;
    }
  }

  /** Unlocks the object of a closed monitor. No running thread but this one writes its mark. */
  void deflate(@Oop long obj, long monitor) {
    synchronized (guard) {
      remove(monitor);
      words.setRelease(monitor + Monitor.OBJECT, Oops.NULL);
      marks.setRelease(obj, MarkWord.withTag(marks.get(obj), MarkWord.UNLOCKED_TAG));
    }
  }

  /** The caller has the guard, or has stopped the world. The object is not read. */
  void remove(long monitor) {
    long link = bucket(words.get(monitor + Monitor.HEADER));
    while (words.get(link) != monitor) {
      link = words.get(link) + Monitor.NEXT;
    }
    words.setRelease(link, words.get(monitor + Monitor.NEXT));
  }

  private long bucket(long mark) {
    return buckets + (long) (marks.format().hash(mark) & (BUCKETS - 1)) * Long.BYTES;
  }
}
