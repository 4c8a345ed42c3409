package dev.mortise.stress.stage;

import dev.mortise.stress.contract.Contract;
import dev.mortise.stress.model.ModelCheck;
import java.util.List;
import java.util.Locale;
import org.openjdk.jcstress.infra.runners.TestList;

/** The ways in which a strategy is checked, those that name a fault most exactly first. */
public enum Stage {
  CONTRACTS("scripts", 3),
  MODEL("interleavings", 22),
  RACES("samples", 23),
  INTERPRETED("samples", 5),
  COMPILED("samples", 7);

  private final String unit;
  private final int weight;

  Stage(String unit, int weight) {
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

  /** The stage's share of the time, against the others'. */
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
