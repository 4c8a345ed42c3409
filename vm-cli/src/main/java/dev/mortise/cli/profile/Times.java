package dev.mortise.cli.profile;

import java.util.List;
import java.util.Locale;

/** The summary of some durations, in nanoseconds; all zero if there were none. */
public record Times(long p50, long p99, long max, long total) {
  /** In the unit that suits it, to about three digits. */
  public static String show(long nanos) {
    if (nanos < 1_000) {
      return nanos == 0 ? "-" : nanos + " ns";
    }
    int unit = nanos < 1_000_000 ? 0 : nanos < 1_000_000_000 ? 1 : 2;
    double value = nanos / Math.pow(1_000, unit + 1);
    return String.format(
        Locale.ROOT,
        value < 100 ? "%.1f %s" : "%.0f %s",
        value,
        List.of("us", "ms", "s").get(unit));
  }
}
