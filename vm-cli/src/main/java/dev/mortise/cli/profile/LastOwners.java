package dev.mortise.cli.profile;

import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import java.util.Arrays;

/**
 * Which thread last locked an object, to tell a lock with one owner from one that is handed on. It
 * is a cache of fixed size, emptied whenever objects move, so it misses some hand-offs and invents
 * none. An entry is one word: the thread's index above the object's address.
 */
final class LastOwners {
  private static final int SLOT_BITS = 16;
  private static final int THREAD_SHIFT = 44;
  private static final long ADDRESS_MASK = (1L << THREAD_SHIFT) - 1;

  private final long[] entries = new long[1 << SLOT_BITS];

  /** Notes the object's new owner, and tells whether another came before it. */
  boolean isHandedOn(@Oop long obj, int thread) {
    long address = obj / ObjectModel.OBJECT_ALIGNMENT;
    int slot = (int) ((address >>> 1) ^ (address >>> (SLOT_BITS + 1))) & (entries.length - 1);
    long mine = (long) thread << THREAD_SHIFT | address;
    long last = entries[slot];
    if (last == mine) {
      return false;
    }
    entries[slot] = mine;
    return (last & ADDRESS_MASK) == address;
  }

  void forget() {
    Arrays.fill(entries, 0);
  }
}
