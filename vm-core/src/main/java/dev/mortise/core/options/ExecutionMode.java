package dev.mortise.core.options;

/** Which tiers run guest code. */
public enum ExecutionMode {
  /** Interprets first and compiles what is hot. */
  MIXED,
  /** Never compiles: {@code -Xint}. */
  INTERPRETED,
  /** Compiles each method at its first call: {@code -Xcomp}. */
  COMPILED
}
