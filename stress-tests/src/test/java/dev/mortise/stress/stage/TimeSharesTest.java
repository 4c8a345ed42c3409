package dev.mortise.stress.stage;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class TimeSharesTest {
  @Property(tries = 200, seed = "1")
  void everyStageGetsItsLeastAndTogetherTheyKeepToTheTime(
      @ForAll @Size(max = 30) List<Stage> stages, @ForAll @IntRange(max = 10_000) int spare) {
    Duration left = TimeShares.leastTime(stages).plusSeconds(spare);
    for (int next = 0; next < stages.size(); next++) {
      Duration share = TimeShares.ofFirst(stages.subList(next, stages.size()), left);
      assertThat(share).isBetween(stages.get(next).leastTime(), left);
      left = left.minus(share);
    }
  }
}
