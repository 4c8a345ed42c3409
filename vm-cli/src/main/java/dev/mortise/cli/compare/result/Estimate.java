package dev.mortise.cli.compare.result;

import java.util.List;
import java.util.OptionalDouble;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.apache.commons.math3.stat.inference.TTest;

/**
 * A time estimated from samples. The statistics are of logarithms: noise multiplies a time, and one
 * slow sample should not outweigh the rest.
 */
public final class Estimate {
  private static final double SIGNIFICANCE = 0.05;

  /** A smaller gap can come from where a JIT happened to place code, however steady the samples. */
  private static final double LEAST_REAL_GAP = Math.log(1.03);

  private final SummaryStatistics logarithms = new SummaryStatistics();

  Estimate(List<Double> samples) {
    samples.forEach(sample -> logarithms.addValue(Math.log(sample)));
  }

  /** The geometric mean of the samples. */
  public double seconds() {
    return Math.exp(logarithms.getMean());
  }

  /**
   * The 95% confidence interval runs from the estimate divided by this factor to the estimate times
   * it. A single sample has no interval.
   */
  public OptionalDouble confidenceFactor() {
    long count = logarithms.getN();
    if (count < 2) {
      return OptionalDouble.empty();
    }
    double t = new TDistribution(count - 1.0).inverseCumulativeProbability(1 - SIGNIFICANCE / 2);
    return OptionalDouble.of(
        Math.exp(t * logarithms.getStandardDeviation() / Math.sqrt((double) count)));
  }

  /** Whether the gap is large enough to matter, and Welch's test finds it unlikely to be noise. */
  public boolean differsFrom(Estimate other) {
    if (logarithms.getN() < 2
        || other.logarithms.getN() < 2
        || Math.abs(logarithms.getMean() - other.logarithms.getMean()) < LEAST_REAL_GAP) {
      return false;
    }
    boolean noNoise = logarithms.getVariance() == 0 && other.logarithms.getVariance() == 0;
    return noNoise || new TTest().tTest(logarithms, other.logarithms, SIGNIFICANCE);
  }
}
