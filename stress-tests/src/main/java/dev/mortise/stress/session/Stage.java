package dev.mortise.stress.session;

import dev.mortise.stress.contract.Contract;
import dev.mortise.stress.jcstress.Exclusion;
import dev.mortise.stress.guest.GuestWorker;
import java.util.List;
import java.util.Locale;
import dev.mortise.stress.model.ModelCheck;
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
      case RACES -> jcstressTestsBeside(Exclusion.class);
      case INTERPRETED, COMPILED -> jcstressTestsBeside(GuestWorker.class);
    };
  }

  private static List<String> jcstressTestsBeside(Class<?> member) {
    String prefix = member.getPackageName() + ".";
    return org.openjdk.jcstress.infra.runners.TestList.tests().stream().filter(name -> name.startsWith(prefix)).sorted().toList();
  }
}
