package dev.mortise.cli.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Checks that ten times the load costs no more than it should, in time and in memory. */
final class ScalingChecks {
  /** Runs the guest program with these VM options and arguments, and returns its line. */
  interface Runner {
    String run(List<String> options, String... arguments) throws IOException, InterruptedException;
  }

  private static final int FACTOR = 10;
  private static final int MAX_OVERHEAD_MEGABYTES = 700;

  /** Caches and page faults make even linear work somewhat dearer at the larger size. */
  private static final double LINEAR = 1.25 * FACTOR;

  private static final double CONSTANT = 1.5;
  private static final double ANY = Double.POSITIVE_INFINITY;

  /** The limits are on the larger run's figure over the smaller one's. */
  private record Check(String name, double timeLimit, double memoryLimit, List<String> options) {}

  private static final List<Check> CHECKS =
      List.of(
          new Check("live-heap", LINEAR, ANY, List.of()),
          new Check("classes", LINEAR, ANY, List.of()),
          new Check("threads", LINEAR, ANY, List.of()),
          // This strategy inflates every lock.
          new Check("monitors", LINEAR, ANY, List.of("--lock=heavyweight")),
          new Check("young-pause", CONSTANT, ANY, List.of()),
          // The hot code does not fit, so each round evicts and compiles all of it.
          new Check(
              "compilations",
              LINEAR,
              CONSTANT,
              List.of(
                  "-Dmortise.compiler.cacheBytes=50000", "-Dmortise.compiler.synchronous=true")));

  private record Cost(double millis, double megabytes) {}

  private ScalingChecks() {}

  /** Prints a row for each check, and says whether all hold. */
  static boolean run(Runner runner) throws IOException, InterruptedException {
    System.out.printf(
        "%-14s %10s %10s %6s %22s%n", "load", "1x ms", "10x ms", "ratio", "MB beyond the heap");
    boolean allHold = true;
    for (Check check : CHECKS) {
      Cost small = measure(runner, check, 1);
      Cost large = measure(runner, check, FACTOR);
      boolean holds =
          large.millis() <= check.timeLimit() * small.millis()
              && large.megabytes() <= check.memoryLimit() * Math.abs(small.megabytes())
              && large.megabytes() <= MAX_OVERHEAD_MEGABYTES;
      System.out.printf(
          Locale.ROOT,
          "%-14s %10.1f %10.1f %6.1f %11.0f %10.0f  %s%n",
          check.name(),
          small.millis(),
          large.millis(),
          large.millis() / small.millis(),
          small.megabytes(),
          large.megabytes(),
          holds ? "ok" : "FAILED");
      allHold &= holds;
    }
    return allHold;
  }

  private static Cost measure(Runner runner, Check check, int factor)
      throws IOException, InterruptedException {
    List<String> options = new ArrayList<>(check.options());
    options.add("-Xmx" + 200 * factor + "m");
    String[] figures = runner.run(options, check.name(), Integer.toString(factor)).split(" ", 2);
    return new Cost(Long.parseLong(figures[0]) / 1e6, Double.parseDouble(figures[1]) / (1 << 20));
  }
}
