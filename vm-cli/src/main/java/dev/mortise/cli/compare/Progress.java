package dev.mortise.cli.compare;

/** Counts a comparison's steps on standard error. */
final class Progress {
  private final int steps;
  private int step;

  Progress(int steps) {
    this.steps = steps;
  }

  void step(String description) {
    System.err.println("[" + ++step + "/" + steps + "] " + description);
  }
}
