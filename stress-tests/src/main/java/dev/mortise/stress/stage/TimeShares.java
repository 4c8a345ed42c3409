package dev.mortise.stress.stage;

import java.time.Duration;
import java.util.List;

/** Divides time among stages: each gets the least that it needs, and the rest goes by weight. */
public final class TimeShares {
  private TimeShares() {}

  public static Duration leastTime(List<Stage> stages) {
    return stages.stream().map(Stage::leastTime).reduce(Duration.ZERO, Duration::plus);
  }

  /** The share of the first of the stages that are still to run. */
  public static Duration ofFirst(List<Stage> stages, Duration timeLeft) {
    Stage first = stages.getFirst();
    Duration spare = timeLeft.minus(leastTime(stages));
    if (spare.isNegative()) {
      return Duration.ZERO;
    }
    int weights = Math.max(1, stages.stream().mapToInt(Stage::weight).sum());
    return first.leastTime().plus(spare.multipliedBy(first.weight()).dividedBy(weights));
  }
}
