package dev.mortise.cli.compare;

/**
 * Watches the slices of one warm-up, to tell when the compilers have stopped improving the code.
 */
final class WarmUp {
  private static final double CLEAR_GAIN = 1.2;

  private final int leastSlices;
  private double best = Double.POSITIVE_INFINITY;
  private int slices;
  private int slicesSinceGain;

  WarmUp(int leastSlices) {
    this.leastSlices = leastSlices;
  }

  void add(double secondsPerOperation) {
    slices++;
    slicesSinceGain++;
    if (secondsPerOperation * CLEAR_GAIN < best) {
      best = secondsPerOperation;
      slicesSinceGain = 0;
    }
  }

  /** Whether the least length has passed, and half of it has passed with no clear gain. */
  boolean isOver() {
    return slices >= leastSlices && slicesSinceGain >= leastSlices / 2;
  }
}
