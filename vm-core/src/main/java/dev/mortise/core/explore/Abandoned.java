package dev.mortise.core.explore;

/**
 * Unwinds a thread whose schedule is over. Guest code cannot catch it, and no finally block runs.
 */
final class Abandoned extends Error {
  private static final long serialVersionUID = 1;

  Abandoned() {
    super(null, null, false, false);
  }
}
