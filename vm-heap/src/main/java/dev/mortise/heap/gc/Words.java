package dev.mortise.heap.gc;

import static dev.mortise.heap.memory.Memory.UNSAFE;

/** Moves objects. */
public final class Words {
  /** Up to here a loop is quicker than a call. */
  private static final long SHORT_COPY = 96;

  private Words() {}

  /** Copies whole words. The ranges may overlap if the target is the lower one. */
  public static void copy(long from, long to, long bytes) {
    if (bytes > SHORT_COPY) {
      UNSAFE.copyMemory(from, to, bytes);
      return;
    }
    long offset = 0;
    do {
      UNSAFE.putLong(null, to + offset, UNSAFE.getLong(null, from + offset));
      offset += Long.BYTES;
    } while (offset != bytes);
  }
}
