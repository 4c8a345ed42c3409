package dev.mortise.cli.compare.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EstimateTest {
  private final Random random = new Random(1);

  private Estimate noisy(double seconds) {
    return new Estimate(
        Stream.generate(() -> seconds * Math.exp(0.2 * random.nextGaussian())).limit(5).toList());
  }

  @Test
  void theIntervalHoldsTheTrueTimeNineteenTimesInTwenty() {
    long hits =
        Stream.generate(() -> noisy(3))
            .limit(2000)
            .filter(
                e ->
                    Math.abs(Math.log(e.seconds() / 3))
                        <= Math.log(e.confidenceFactor().orElseThrow()))
            .count();

    assertThat(hits).isBetween(1870L, 1930L);
  }

  @Test
  void noiseIsSeldomADifferenceAndARealGapIs() {
    assertThat(IntStream.range(0, 1000).filter(_ -> noisy(1).differsFrom(noisy(1))).count())
        .isLessThan(70);
    assertThat(IntStream.range(0, 1000).filter(_ -> noisy(1).differsFrom(noisy(2))).count())
        .isGreaterThan(970);
  }

  @Test
  void aTinyGapOrASingleSampleShowsNothing() {
    Estimate steady = new Estimate(List.of(1.0, 1.0));

    assertThat(steady.differsFrom(new Estimate(List.of(1.01, 1.01)))).isFalse();
    assertThat(steady.differsFrom(new Estimate(List.of(1.1, 1.1)))).isTrue();
    assertThat(steady.differsFrom(new Estimate(List.of(9.0)))).isFalse();
    assertThat(new Estimate(List.of(9.0)).confidenceFactor()).isEmpty();
  }
}
