package dev.mortise.heap.gc.generational;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.heap.gc.HeapMemory;
import dev.mortise.heap.gc.Space;
import dev.mortise.heap.oop.ObjectModel;

/**
 * The old space's cards, numbered by address. For each there is the byte that the store barrier
 * dirties, and how many words earlier the object that covers its first word starts.
 */
final class Cards {
  private static final int GROUP = 4 * Long.BYTES;

  private final int shift;
  private final long dirtyBytes;
  private final long firstObjects;
  private final long oldStart;

  Cards(HeapMemory memory, Space old) {
    shift = memory.model().cardShift();
    dirtyBytes = memory.model().cardTable();
    oldStart = old.start;
    long table = memory.reservations().reserve(cardOf(old.end - old.start) * Integer.BYTES);
    firstObjects = table - cardOf(old.start) * Integer.BYTES;
  }

  long cardOf(long address) {
    return address >>> shift;
  }

  /** The first card that starts at or above this address. */
  long cardAbove(long address) {
    return cardOf(address - 1) + 1;
  }

  long startOf(long card) {
    return card << shift;
  }

  boolean isDirty(long card) {
    return UNSAFE.getByte(null, dirtyBytes + card) != ObjectModel.CLEAN_CARD;
  }

  /** Returns the first dirty card in {@code [from, to)}, or {@code to}. */
  long nextDirty(long from, long to) {
    long card = from;
    while (card < to && !isDirty(card)) {
      card++;
      while (card % GROUP == 0 && card < to && isGroupClean(card)) {
        card += GROUP;
      }
    }
    return Math.min(card, to);
  }

  private boolean isGroupClean(long card) {
    long at = dirtyBytes + card;
    return (UNSAFE.getLong(null, at)
            | UNSAFE.getLong(null, at + 8)
            | UNSAFE.getLong(null, at + 16)
            | UNSAFE.getLong(null, at + 24))
        == 0;
  }

  /** Cleans the run of dirty cards that starts at {@code from}, and returns where it ends. */
  long cleanRun(long from, long to) {
    long card = from;
    while (card < to && isDirty(card)) {
      UNSAFE.putByte(null, dirtyBytes + card++, ObjectModel.CLEAN_CARD);
    }
    return card;
  }

  void cleanAllBelow(long address) {
    long first = cardOf(oldStart);
    UNSAFE.setMemory(dirtyBytes + first, cardAbove(address) - first, ObjectModel.CLEAN_CARD);
  }

  /** Notes a new object for every card whose first word it covers. */
  void recordObject(long address, long bytes) {
    for (long card = cardAbove(address); startOf(card) < address + bytes; card++) {
      int words = (int) ((startOf(card) - address) / ObjectModel.OBJECT_ALIGNMENT);
      UNSAFE.putInt(null, firstObjects + card * Integer.BYTES, words);
    }
  }

  long firstObject(long card) {
    int words = UNSAFE.getInt(null, firstObjects + card * Integer.BYTES);
    return startOf(card) - Integer.toUnsignedLong(words) * ObjectModel.OBJECT_ALIGNMENT;
  }
}
