package dev.mortise.stress.workload;

/**
 * Counts durations to within an eighth of their size. The workloads use no library, so that they
 * are all that a VM has to load and warm up.
 */
final class LatencyHistogram {
  private static final int STEP_BITS = 3;

  private final long[] counts = new long[Long.SIZE << STEP_BITS];
  private long total;
  private long max;

  void record(long nanos) {
    // The bucket is the shift that leaves four significant bits, and then those bits.
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(nanos) - STEP_BITS - 1);
    counts[(shift << STEP_BITS) + (int) (nanos >>> shift)]++;
    total++;
    max = Math.max(max, nanos);
  }

  void add(LatencyHistogram other) {
    for (int bucket = 0; bucket < counts.length; bucket++) {
      counts[bucket] += other.counts[bucket];
    }
    total += other.total;
    max = Math.max(max, other.max);
  }

  long max() {
    return max;
  }

  /** A duration that at least this fraction of the recorded ones do not exceed. */
  long percentile(double fraction) {
    long remaining = (long) Math.ceil(total * fraction);
    int bucket = 0;
    while (remaining > counts[bucket]) {
      remaining -= counts[bucket++];
    }
    int shift = Math.max(0, (bucket >> STEP_BITS) - 1);
    long significantBits = bucket - ((long) shift << STEP_BITS);
    return Math.min(max, ((significantBits + 1) << shift) - 1);
  }
}
