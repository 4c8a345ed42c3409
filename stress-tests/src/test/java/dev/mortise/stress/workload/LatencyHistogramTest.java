package dev.mortise.stress.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

class LatencyHistogramTest {
  @Property(seed = "1", tries = 200)
  void aPercentileIsAtMostAnEighthTooHigh(
      @ForAll @Size(min = 1, max = 300) List<@LongRange(max = 1L << 40) Long> durations) {
    LatencyHistogram histogram = new LatencyHistogram();
    durations.forEach(histogram::record);
    List<Long> sorted = durations.stream().sorted().toList();

    long exact = sorted.get((int) Math.ceil(sorted.size() * 0.9) - 1);
    assertThat(histogram.percentile(0.9)).isBetween(exact, exact + exact / 8);
    assertThat(histogram.max()).isEqualTo(sorted.getLast());
  }
}
