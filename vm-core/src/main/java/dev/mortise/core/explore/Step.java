package dev.mortise.core.explore;

/** The kinds of place at which threads may switch. */
enum Step {
  /** Also an attempt that may fail and be repeated, like a compare-and-set. */
  READ,
  /** A write, or anything else that shows that the program is not spinning. */
  PROGRESS,
  LOCK,
  YIELD
}
