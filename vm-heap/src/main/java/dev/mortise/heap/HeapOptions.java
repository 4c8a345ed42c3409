package dev.mortise.heap;

import dev.mortise.heap.oop.Layout;

/**
 * How large the guest heap is, how its objects are laid out, and how hard it is tested.
 *
 * @param maxBytes the most that objects may occupy ({@code -Xmx})
 * @param initialBytes how far the heap may grow before a full collection ({@code -Xms}); may be 0
 * @param gcStress collect, poison and verify every so many allocations; 0 for never
 */
public record HeapOptions(long maxBytes, long initialBytes, int gcStress, Layout layout) {
  private static final long SMALLEST_HEAP = 1L << 20;
  private static final long LARGEST_COMPRESSED_HEAP = 30L << 30;
  private static final long LARGEST_WIDE_HEAP = 1024L << 30;

  /** With the default layout. */
  public HeapOptions(long maxBytes, long initialBytes, int gcStress) {
    this(maxBytes, initialBytes, gcStress, Layout.Classic64.INSTANCE);
  }

  public HeapOptions {
    boolean wide = layout.referenceBytes() == Long.BYTES;
    if (maxBytes < SMALLEST_HEAP
        || maxBytes > (wide ? LARGEST_WIDE_HEAP : LARGEST_COMPRESSED_HEAP)) {
      throw new VmConfigurationException(
          "The maximum heap size must be between 1m and "
              + (wide ? "1t" : "30g (1t with --header=wide)")
              + ", but is "
              + maxBytes
              + " bytes");
    }
    if (initialBytes < 0 || initialBytes > maxBytes) {
      throw new VmConfigurationException(
          "The initial heap size must be between 0 and the maximum heap size, but is "
              + initialBytes
              + " bytes");
    }
    if (gcStress < 0) {
      throw new VmConfigurationException("The GC stress interval is negative: " + gcStress);
    }
  }
}
