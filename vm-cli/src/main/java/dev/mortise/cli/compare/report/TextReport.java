package dev.mortise.cli.compare.report;

import dev.mortise.cli.compare.result.Contender;
import dev.mortise.cli.compare.result.Contest;
import dev.mortise.cli.compare.result.Estimate;
import dev.mortise.cli.compare.result.Scenario;
import dev.mortise.cli.compare.result.Trial;
import dev.mortise.stress.workload.SampleResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** The results for a terminal: a table and a verdict for each contest, and then a summary. */
public final class TextReport {
  private static final String ABSENT = "-";

  /** A column is left out when no trial has a value for it. */
  private record Column(String heading, Function<Trial, Optional<String>> value) {}

  private TextReport() {}

  public static String render(List<Contest> contests) {
    List<List<String>> blocks = new ArrayList<>();
    contests.stream().filter(Contest::hasBegun).forEach(contest -> blocks.add(block(contest)));
    if (blocks.size() > 1) {
      blocks.add(summary(contests));
    }
    return String.join("\n\n", blocks.stream().map(b -> String.join("\n", b)).toList()) + "\n";
  }

  private static List<String> block(Contest contest) {
    List<Column> columns = columns(contest);
    columns.removeIf(c -> contest.trials().stream().allMatch(t -> c.value().apply(t).isEmpty()));
    Table table = new Table();
    table.add(columns.stream().map(Column::heading).toList());
    for (Trial trial : contest.trials()) {
      table.add(columns.stream().map(c -> c.value().apply(trial).orElse(ABSENT)).toList());
    }
    Scenario scenario = contest.scenario();
    List<String> lines = new ArrayList<>();
    lines.add(
        scenario.title() + scenario.setting().map(s -> ": " + s.kind().description()).orElse(""));
    lines.addAll(table.lines());
    Verdict.sentences(contest).forEach(sentence -> lines.add("  " + sentence));
    return lines;
  }

  private static List<Column> columns(Contest contest) {
    boolean isWorkload = contest.scenario().setting().isPresent();
    List<Column> columns = new ArrayList<>();
    columns.add(new Column("lock", trial -> Optional.of(trial.contender().name())));
    columns.add(
        new Column(
            isWorkload ? "ns/op" : "seconds",
            trial ->
                Optional.of(
                    trial.estimate().map(e -> time(e, isWorkload)).orElse(trial.status()))));
    columns.add(new Column("+/-", trial -> trial.estimate().flatMap(TextReport::spread)));
    columns.add(
        new Column(
            "vs " + yardstick(contest), t -> contest.relativeTime(t).map(TextReport::ratio)));
    columns.add(latency("p99 ns", sample -> count(sample.p99Nanos())));
    columns.add(latency("max ns", sample -> count(sample.maxNanos())));
    columns.add(latency("fairness", sample -> ratio(sample.fairnessPermille() / 1000.0)));
    for (Counter counter : Counter.values()) {
      columns.add(new Column(counter.label(), t -> t.counts().map(c -> count(counter.in(c)))));
    }
    return columns;
  }

  private static Column latency(String heading, Function<SampleResult, String> value) {
    return new Column(heading, trial -> trial.latency().map(value));
  }

  private static List<String> summary(List<Contest> contests) {
    List<Contest> alone = withThreads(contests, threads -> threads == 1);
    List<Contest> together = withThreads(contests, threads -> threads > 1);
    Table table = new Table();
    table.add(List.of("lock", "one thread", "several threads"));
    List<Trial> trials = contests.getFirst().trials();
    for (int i = 0; i < trials.size(); i++) {
      table.add(List.of(trials.get(i).contender().name(), mean(alone, i), mean(together, i)));
    }
    List<String> lines = new ArrayList<>();
    lines.add("summary: geometric mean of the times vs " + yardstick(contests.getFirst()));
    lines.addAll(table.lines());
    return lines;
  }

  private static List<Contest> withThreads(List<Contest> contests, IntPredicate wanted) {
    return contests.stream()
        .filter(c -> c.scenario().setting().filter(s -> wanted.test(s.threads())).isPresent())
        .filter(c -> c.yardstick().isPresent())
        .toList();
  }

  /**
   * A contender that lacks a time in any of the contests has no mean: the rest would flatter it.
   */
  private static String mean(List<Contest> contests, int contender) {
    double[] logarithms =
        contests.stream()
            .flatMap(contest -> contest.relativeTime(contest.trials().get(contender)).stream())
            .mapToDouble(Math::log)
            .toArray();
    return logarithms.length == 0 || logarithms.length < contests.size()
        ? ABSENT
        : ratio(Math.exp(Arrays.stream(logarithms).sum() / logarithms.length));
  }

  private static String yardstick(Contest contest) {
    return contest.hasHotSpot() ? Contender.HOTSPOT : "best";
  }

  private static String time(Estimate estimate, boolean perOperation) {
    return perOperation
        ? String.format(Locale.ROOT, "%,.1f", estimate.seconds() * 1e9 / Scenario.TIMED_OPERATIONS)
        : String.format(Locale.ROOT, "%.3f", estimate.seconds());
  }

  private static Optional<String> spread(Estimate estimate) {
    return estimate.confidenceFactor().stream()
        .mapToObj(f -> Math.round(100 * (f - 1)) + "%")
        .findFirst();
  }

  private static String ratio(double ratio) {
    return String.format(Locale.ROOT, "%.2f", ratio);
  }

  private static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}
