package dev.mortise.heap;

/**
 * How large the guest heap is, and how hard it is tested.
 *
 * @param maxBytes the most that objects may occupy ({@code -Xmx})
 * @param initialBytes how far the heap may grow before a full collection ({@code -Xms}); may be 0
 * @param gcStress collect, poison and verify every so many allocations; 0 for never
 */
public record HeapOptions(long maxBytes, long initialBytes, int gcStress) {
  private static final long SMALLEST_HEAP = 1L << 20;
  private static final long LARGEST_HEAP = 30L << 30;

  public HeapOptions {
    if (maxBytes < SMALLEST_HEAP || maxBytes > LARGEST_HEAP) {
      throw new VmConfigurationException(
          "The maximum heap size must be between 1m and 30g, but is " + maxBytes + " bytes");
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
