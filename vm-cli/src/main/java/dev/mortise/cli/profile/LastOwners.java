package dev.mortise.cli.profile;

import dev.mortise.heap.oop.Oop;
import java.util.Arrays;

/**
 * Which thread last locked an object, to tell a lock with one owner from one that is handed on. It
 * is a cache of fixed size, emptied whenever objects move, so it misses some hand-offs and invents
 * none. An entry is one word: the thread's index above the object's address.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared; a record, so that the host folds it.
record LastOwners(long[] entries) {
  private static final int SLOT_BITS = 16;
  private static final int ADDRESS_SHIFT = 3;
  private static final int SLOT_SHIFT = 4;
  private static final int THREAD_SHIFT = 44;
  private static final long ADDRESS_MASK = (1L << THREAD_SHIFT) - 1;

  LastOwners() {
    this(new long[1 << SLOT_BITS]);
  }

  boolean isLastOwner(@Oop long obj, int thread) {
    return entries[slotOf(obj)] == entryOf(obj, thread);
  }

  /** Whether another thread is known to have locked the object last. */
  boolean isHandedOn(@Oop long obj, int thread) {
    long last = entries[slotOf(obj)];
    return last != entryOf(obj, thread) && (last & ADDRESS_MASK) == entryOf(obj, 0);
  }

  void setLastOwner(@Oop long obj, int thread) {
    entries[slotOf(obj)] = entryOf(obj, thread);
  }

  private static int slotOf(@Oop long obj) {
    return (int) (obj >>> SLOT_SHIFT) & ((1 << SLOT_BITS) - 1);
  }

  private static long entryOf(@Oop long obj, int thread) {
    return (long) thread << THREAD_SHIFT | obj >>> ADDRESS_SHIFT;
  }

  void forget() {
    Arrays.fill(entries, 0);
  }
}
