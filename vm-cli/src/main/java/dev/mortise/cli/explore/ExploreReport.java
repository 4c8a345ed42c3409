package dev.mortise.cli.explore;

import dev.mortise.cli.launch.LaunchException;
import dev.mortise.core.explore.Explorer;
import dev.mortise.core.explore.Failure;
import dev.mortise.core.explore.Outcome;
import dev.mortise.core.explore.Schedule;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Prints what a search or a replay found. Each method returns the exit code.
 *
 * @param arguments what follows the token in the command that replays
 */
record ExploreReport(PrintStream out, List<String> arguments) {
  int searched(long firstSeed, Explorer.Result result, Duration time) {
    long lastSeed = firstSeed + result.schedules() - 1;
    if (result.replay().isEmpty()) {
      out.printf(
          Locale.ROOT,
          "mortise: no failure in %d schedules (seeds %d to %d, %.1f s)%n",
          result.schedules(),
          firstSeed,
          lastSeed,
          time.toMillis() / 1e3);
      return 0;
    }
    out.println(
        result.schedules() == 0
            ? "mortise: the program fails in the first schedule, which preempts no thread"
            : "mortise: schedule " + result.schedules() + " fails (seed " + lastSeed + ")");
    Outcome replay = result.replay().get();
    if (replay.failure().isEmpty()) {
      out.println("\nFailure: " + result.failure().orElseThrow().summary());
      out.println(
          "It did not happen again, so the program depends on more than its schedule: a file, say,"
              + " or a system property that an earlier schedule set.");
      return LaunchException.FAILURE;
    }
    return failed(replay);
  }

  int replayed(Schedule asked, Outcome outcome) {
    if (!outcome.schedule().equals(asked)) {
      out.println("mortise: the token does not fit this run; has the program changed?");
    }
    if (outcome.failure().isPresent()) {
      return failed(outcome);
    }
    section("Output:", outcome.output().lines().toList());
    out.println("mortise: no failure in this schedule");
    return 0;
  }

  private int failed(Outcome outcome) {
    Failure failure = outcome.failure().orElseThrow();
    out.println("\nSteps:");
    outcome.interleaving().forEach(out::println);
    section("Output:", outcome.output().lines().toList());
    out.println("\nFailure: " + failure.summary());
    failure.details().forEach(line -> out.println("  " + line));
    String program = arguments.stream().map(ExploreReport::quoted).collect(Collectors.joining(" "));
    section(
        "Replay:",
        List.of("mortise explore --replay=" + outcome.schedule().token() + " " + program));
    return LaunchException.FAILURE;
  }

  private void section(String title, List<String> lines) {
    if (!lines.isEmpty()) {
      out.println("\n" + title);
      lines.forEach(line -> out.println("  " + line));
    }
  }

  private static String quoted(String word) {
    return word.matches("[\\w./:=,@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
