package dev.mortise.stress.stage;

import dev.mortise.stress.contract.Contract;
import dev.mortise.stress.model.ModelCheck;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.openjdk.jcstress.infra.runners.TestList;

/** The ways in which a strategy is checked, those that name a fault most exactly first. */
public enum Stage {
  CONTRACTS("scripts", 4, 0),
  MODEL("interleavings", 7, 5),
  RACES("samples", 3, 6),
  INTERPRETED("samples", 2, 1),
  COMPILED("samples", 2, 1);

  private final String unit;
  private final Duration leastTime;
  private final int weight;

  Stage(String unit, int leastSeconds, int weight) {
    this.leastTime = Duration.ofSeconds(leastSeconds);
    this.unit = unit;
    this.weight = weight;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** What {@code Verdict.runs} counts. */
  public String unit() {
    return unit;
  }

  /** Whether the checks are JCStress tests that run as guest code. */
  public boolean isGuest() {
    return this == INTERPRETED || this == COMPILED;
  }

  /** About what it takes to start a worker and run each check once. */
  public Duration leastTime() {
    return leastTime;
  }

  /** The stage's share of the time beyond the least, against the others'. */
  public int weight() {
    return weight;
  }

  /** The names of Mortise's own checks. */
  public List<String> checks() {
    return switch (this) {
      case CONTRACTS -> Contract.names();
      case MODEL -> ModelCheck.names();
      case RACES -> jcstressTestsIn("dev.mortise.stress.jcstress.");
      case INTERPRETED, COMPILED -> jcstressTestsIn("dev.mortise.stress.guest.");
    };
  }

  private static List<String> jcstressTestsIn(String prefix) {
    return TestList.tests().stream().filter(name -> name.startsWith(prefix)).sorted().toList();
  }
}
