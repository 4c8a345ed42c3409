package dev.mortise.heap.gc;

import static dev.mortise.heap.memory.Memory.UNSAFE;

/** One bit for each 8-byte word of the heap. The 64 words that share a {@code long} are a block. */
public final class MarkBitmap {
  public static final int WORD_SHIFT = 3;
  public static final int BLOCK_SHIFT = 9;
  public static final long BLOCK_BYTES = 1L << BLOCK_SHIFT;

  /** Where the bits of address 0 would be. */
  private final long origin;

  public MarkBitmap(HeapMemory memory) {
    long bits = memory.reservations().reserve(offsetOf(memory.bytes()) + Long.BYTES);
    origin = bits - offsetOf(memory.start());
  }

  private static long offsetOf(long address) {
    return (address >>> BLOCK_SHIFT) * Long.BYTES;
  }

  /** The bits of the block that holds this address; the lowest is the block's first word. */
  public long blockBits(long address) {
    return UNSAFE.getLong(null, origin + offsetOf(address));
  }

  public boolean isMarked(long address) {
    return ((blockBits(address) >>> (address >>> WORD_SHIFT)) & 1) != 0;
  }

  /** Marks every word of a range that is not empty. */
  public void mark(long address, long bytes) {
    long last = address + bytes - 1;
    long cell = origin + offsetOf(address);
    long lastCell = origin + offsetOf(last);
    // A shift uses only the low six bits of its distance, which are the place within the block.
    long bits = -1L << (address >>> WORD_SHIFT);
    for (; cell < lastCell; cell += Long.BYTES) {
      UNSAFE.putLong(null, cell, UNSAFE.getLong(null, cell) | bits);
      bits = -1L;
    }
    bits &= -1L >>> ~(last >>> WORD_SHIFT);
    UNSAFE.putLong(null, cell, UNSAFE.getLong(null, cell) | bits);
  }

  /** How many words of this address's block are marked and lie below it. */
  public int markedBelow(long address) {
    return Long.bitCount(blockBits(address) & ~(-1L << (address >>> WORD_SHIFT)));
  }

  /** Returns the first marked word in {@code [from, to)}, or {@code to}. */
  public long nextMarked(long from, long to) {
    return next(from, to, 0);
  }

  /** Returns the first unmarked word in {@code [from, to)}, or {@code to}. */
  public long nextUnmarked(long from, long to) {
    return next(from, to, -1L);
  }

  private long next(long from, long to, long flip) {
    for (long at = from; at < to; at = (at & -BLOCK_BYTES) + BLOCK_BYTES) {
      long bits = (blockBits(at) ^ flip) >>> (at >>> WORD_SHIFT);
      if (bits != 0) {
        return Math.min(to, at + ((long) Long.numberOfTrailingZeros(bits) << WORD_SHIFT));
      }
    }
    return to;
  }

  /** Clears the whole block that holds this address. */
  public void clearBlock(long address) {
    UNSAFE.putLong(null, origin + offsetOf(address), 0);
  }

  /** Clears every block that overlaps {@code [from, to)}. */
  public void clearBlocks(long from, long to) {
    long bytes = offsetOf(to + BLOCK_BYTES - 1) - offsetOf(from);
    UNSAFE.setMemory(origin + offsetOf(from), bytes, (byte) 0);
  }
}
