package dev.mortise.cli.compare.report;

import dev.mortise.cli.compare.result.Contender;
import dev.mortise.cli.compare.result.Contest;
import dev.mortise.cli.compare.result.Estimate;
import dev.mortise.cli.compare.result.Scenario;
import dev.mortise.cli.compare.result.Trial;
import dev.mortise.cli.profile.ProfileText;
import dev.mortise.stress.workload.SampleResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;

/**
 * One part of a report for people, in whatever medium: a contest, or the summary of several.
 *
 * @param rows the table, headings first
 * @param bars what a chart of the table's second column shows
 */
record Section(String title, List<List<String>> rows, List<String> verdict, List<Bar> bars) {
  private static final String ABSENT = "-";

  static final int LISTED_SITES = 8;

  /** Turns a workload's seconds into nanoseconds for each operation. */
  private static final double NANOS_PER_OPERATION = 1e9 / Scenario.TIMED_OPERATIONS;

  /** A ranked trial's time and samples, in the unit of the table. */
  record Bar(String name, double time, List<Double> samples) {}

  /** A column is left out when no trial has a value for it. */
  private record Column(String heading, Function<Trial, Optional<String>> value) {}

  static List<Section> of(List<Contest> contests) {
    List<Section> sections = new ArrayList<>();
    contests.stream().filter(Contest::hasBegun).forEach(contest -> sections.add(section(contest)));
    if (sections.size() > 1) {
      sections.add(summary(contests));
    }
    contests.forEach(contest -> contest.profiled().map(Section::sites).ifPresent(sections::add));
    return sections;
  }

  private static Section section(Contest contest) {
    List<Column> columns = columns(contest);
    columns.removeIf(c -> contest.trials().stream().allMatch(t -> c.value().apply(t).isEmpty()));
    List<List<String>> rows = new ArrayList<>();
    rows.add(columns.stream().map(Column::heading).toList());
    for (Trial trial : contest.trials()) {
      rows.add(columns.stream().map(c -> c.value().apply(trial).orElse(ABSENT)).toList());
    }
    Scenario scenario = contest.scenario();
    String about = scenario.setting().map(s -> ": " + s.kind().description()).orElse("");
    double scale = scenario.setting().isPresent() ? NANOS_PER_OPERATION : 1;
    List<Bar> bars = contest.ranking().stream().map(trial -> bar(trial, scale)).toList();
    return new Section(scenario.title() + about, rows, Verdict.sentences(contest), bars);
  }

  private static Section sites(Trial trial) {
    return new Section(
        "hottest locks under " + trial.contender().name(),
        ProfileText.ranking(trial.sites(), LISTED_SITES).rows(),
        List.of(),
        List.of());
  }

  private static Bar bar(Trial trial, double scale) {
    return new Bar(
        trial.contender().name(),
        trial.estimate().orElseThrow().seconds() * scale,
        trial.seconds().stream().map(seconds -> seconds * scale).toList());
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
    columns.add(new Column("+/-", trial -> trial.estimate().flatMap(Section::spread)));
    columns.add(
        new Column("vs " + yardstick(contest), t -> contest.relativeTime(t).map(Section::ratio)));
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

  private static Section summary(List<Contest> contests) {
    List<Contest> alone = withThreads(contests, threads -> threads == 1);
    List<Contest> together = withThreads(contests, threads -> threads > 1);
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("lock", "one thread", "several threads"));
    List<Trial> trials = contests.getFirst().trials();
    for (int i = 0; i < trials.size(); i++) {
      rows.add(List.of(trials.get(i).contender().name(), mean(alone, i), mean(together, i)));
    }
    String title = "summary: geometric mean of the times vs " + yardstick(contests.getFirst());
    return new Section(title, rows, List.of(), List.of());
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
        ? String.format(Locale.ROOT, "%,.1f", estimate.seconds() * NANOS_PER_OPERATION)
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
