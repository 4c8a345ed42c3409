package dev.mortise.sync.strategy;

import dev.mortise.heap.gc.MarkKeeper;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.thread.LockThread;
import java.util.List;

/**
 * A way to implement {@code synchronized}. A strategy owns the mark word of every object: its lock
 * bits, its identity hash and what the collector must know about both. Add one to the map binding
 * of this type, under its name, and build it from the injected {@code LockParts}.
 *
 * <p>The caller keeps the chain of lock records and checks ownership against it, so {@link #exit},
 * {@link #await} and {@link #notify} are called only by the owner. An enter leaves one word in the
 * new record, which is linked afterwards; the matching exit gets that word back, unless it is
 * {@code LockRecord.NOTHING}. The exits of one object come in the reverse order of its enters.
 *
 * <p>A method that takes a raw oop must not poll or block for a safepoint. One that takes a handle
 * may, but not between taking the lock and returning.
 */
public interface LockStrategy extends MarkKeeper, AutoCloseable {
  /**
   * Whether the strategy works with such marks; a VM refuses to start otherwise. One that says so
   * of other formats reads hashes, threads and epochs through {@code parts.marks().format()}.
   */
  default boolean supports(MarkFormat format) {
    return format.equals(MarkFormat.CLASSIC64);
  }

  /** The mark with which instances of a new klass start. */
  long prototypeMark(Klass klass);

  /**
   * Whether the thread takes the lock by doing nothing at all, as the holder of a bias does. That
   * must stay true until the thread next polls or blocks. Compiled code asks this before {@link
   * #tryEnter}; if it is true, the code links a record with {@code LockRecord.NOTHING} before any
   * safepoint that comes while it holds the lock.
   */
  default boolean isReservedFor(LockThread self, @Oop long obj, int klassId) {
    return false;
  }

  /**
   * Whatever {@link #isReservedFor} needs to know of the thread and the class. It must stay the
   * same until the thread next polls or blocks, so that a compiled loop can read it once.
   */
  default long reservation(LockThread self, int klassId) {
    return 0;
  }

  /** The same test, given the {@link #reservation} for the object's class. */
  default boolean isReservedFor(LockThread self, @Oop long obj, int klassId, long reservation) {
    return isReservedFor(self, obj, klassId);
  }

  /**
   * As {@link #tryEnter}, for compiled code that leaves this record and those around it out of the
   * chain until the next safepoint. So neither this method nor the matching exit may look at the
   * chain. A strategy whose fast paths never do should answer with {@link #tryEnter}.
   */
  default boolean tryEnterUnlinked(LockThread self, @Oop long obj, long record) {
    return false;
  }

  /** Inlined into compiled guest code. False means "call {@link #enter}", not "contended". */
  boolean tryEnter(LockThread self, @Oop long obj, long record);

  void enter(LockThread self, Handle obj, long record);

  /** Inlined into compiled guest code. False means "nothing changed, call {@link #exit}". */
  boolean tryExit(LockThread self, @Oop long obj, long record, long saved);

  /** As {@link #tryExit}, for a hold in which the thread has neither polled nor made a hash. */
  default boolean tryExitUnlinked(LockThread self, @Oop long obj, long record, long saved) {
    return tryExit(self, obj, record, saved);
  }

  void exit(LockThread self, @Oop long obj, long record, long saved);

  /**
   * Releases the lock however often it is held, waits, and takes it back.
   *
   * @param nanos the time-out, or 0 for none
   * @return whether an interrupt ended the wait; the caller clears the flag
   */
  boolean await(LockThread self, Handle obj, long nanos);

  /** Inlined into compiled guest code: true if {@link #notify} would have nothing to do. */
  default boolean tryNotify(@Oop long obj) {
    return false;
  }

  void notify(LockThread self, Handle obj, boolean all);

  /** The identity hash if it is there for the reading, or else 0. */
  int tryIdentityHash(@Oop long obj);

  /** The identity hash: never 0, and the same for as long as the object lives. */
  int identityHash(LockThread self, Handle obj);

  /** For reports: the number of the monitor of an object that has this inflated mark. */
  default int monitorIndex(@Oop long obj, long mark) {
    return MarkWord.monitorIndex(mark);
  }

  /** How a mark reads to a person. */
  String describe(long mark);

  /** The runs of bits that mean something in this mark, highest first. */
  default List<MarkField> fields(long mark) {
    return MarkField.classic(mark);
  }

  /** Gives back anything that the heap does not own. No thread locks afterwards. */
  @Override
  default void close() {}
}
