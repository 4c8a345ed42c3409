package dev.mortise.stress.workload;

import java.util.function.ToLongFunction;

/**
 * What one sample measured.
 *
 * @param fairnessPermille Jain's index of the workers' shares: 1000 if they are equal, and 1000 / n
 *     if one of n workers did everything
 * @param p99Nanos the 99th percentile of one operation's time, or 0 unless latency was measured
 * @param maxNanos the longest operation, likewise
 */
public record SampleResult(
    long nanos, long operations, long fairnessPermille, long p99Nanos, long maxNanos) {

  /** Rebuilds a result from the named numbers of its {@link #toLine line}. */
  public static SampleResult from(ToLongFunction<String> numbers) {
    return new SampleResult(
        numbers.applyAsLong("nanos"),
        numbers.applyAsLong("operations"),
        numbers.applyAsLong("fairness"),
        numbers.applyAsLong("p99"),
        numbers.applyAsLong("max"));
  }

  String toLine() {
    return "nanos="
        + nanos
        + " operations="
        + operations
        + " fairness="
        + fairnessPermille
        + " p99="
        + p99Nanos
        + " max="
        + maxNanos;
  }

  public double secondsPerOperation() {
    return nanos / 1e9 / operations;
  }
}
