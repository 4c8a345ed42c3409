package dev.mortise.cli.compare.result;

import java.util.Locale;

/** Why a contender has no place in the ranking. */
public record Fault(Kind kind, String detail) {
  /** The ways to drop out. */
  public enum Kind {
    FAILED,
    HUNG,
    DIFFERS;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
