package dev.mortise.cli.profile;

import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** A distribution of times, to two digits, in memory that depends only on their range. */
final class Durations {
  private static final int SIGNIFICANT_DIGITS = 2;

  private @Nullable Histogram histogram;
  private long total;
  private long longest;

  void add(long nanos, int weight) {
    if (histogram == null) {
      histogram = new Histogram(SIGNIFICANT_DIGITS);
    }
    histogram.recordValueWithCount(nanos, weight);
    total += nanos * weight;
    longest = Math.max(longest, nanos);
  }

  Times summary() {
    return histogram == null
        ? new Times(0, 0, 0, 0)
        : new Times(
            Math.min(longest, histogram.getValueAtPercentile(50)),
            Math.min(longest, histogram.getValueAtPercentile(99)),
            longest,
            total);
  }
}
