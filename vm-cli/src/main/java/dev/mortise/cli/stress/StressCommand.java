package dev.mortise.cli.stress;

import dev.mortise.cli.launch.Installation;
import dev.mortise.cli.launch.Interruptible;
import dev.mortise.cli.launch.LaunchException;
import dev.mortise.cli.launch.ScratchFolder;
import dev.mortise.cli.launch.TextFiles;
import dev.mortise.cli.option.HelpOption;
import dev.mortise.cli.option.PluginOption;
import dev.mortise.core.plugin.Plugins;
import dev.mortise.stress.check.JcstressCheck;
import dev.mortise.stress.stage.Stage;
import dev.mortise.stress.stage.StageRun;
import dev.mortise.stress.stage.TimeShares;
import dev.mortise.stress.stage.Workers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.concurrent.Callable;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shares the time among the strategies and stages, and runs them in turn. */
@Command(
    name = "stress",
    sortOptions = false,
    description = "Checks lock strategies, or runs your JCStress tests under them.")
public final class StressCommand implements Callable<Integer> {
  private static final Duration TIME_PER_STRATEGY = Duration.ofSeconds(60);

  /** The part of the time that is kept back for checks that overrun their share. */
  private static final int RESERVE_DIVISOR = 20;

  @Option(
      names = "--lock",
      split = ",",
      paramLabel = "NAME",
      description = "The strategies (default: all).")
  private List<String> locks = List.of();

  @Mixin private PluginOption plugins = new PluginOption();

  @Option(
      names = "--time",
      paramLabel = "TIME",
      description = "For the whole run, as in 90s or 5m (default: 60s for each strategy).")
  private @Nullable String time;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "STAGE",
      description = "Some of contracts, model, races, interpreted and compiled.")
  private List<String> only = List.of();

  @Option(names = "--json", paramLabel = "FILE", description = "Also write the results as JSON.")
  private @Nullable Path json;

  @Mixin
  @SuppressWarnings("unused") // Read by picocli.
  private HelpOption help = new HelpOption();

  @Parameters(
      arity = "0..1",
      paramLabel = "tests.jar",
      description = "JCStress tests to run as guest code, in place of Mortise's checks.")
  private @Nullable Path tests;

  @Override
  public Integer call() throws IOException {
    List<String> strategies = strategies();
    Duration total =
        time == null ? TIME_PER_STRATEGY.multipliedBy(strategies.size()) : parseTime(time);
    Instant deadline = Instant.now().plus(total.minus(total.dividedBy(RESERVE_DIVISOR)));
    List<StageRun> runs = new ArrayList<>();
    for (String lock : strategies) {
      for (Stage stage : stages()) {
        runs.add(
            new StageRun(
                lock, stage, tests == null ? stage.checks() : testsIn(tests), tests == null));
      }
    }
    TextFiles.checkWritable(json);
    Duration least = TimeShares.leastTime(stagesOf(runs));
    if (least.compareTo(total) > 0) {
      System.err.println(
          "mortise: running every check once takes about "
              + least.toSeconds()
              + " s, more than --time");
    }
    StressReport report = new StressReport(runs, tests != null);
    boolean complete = Interruptible.run(() -> conduct(runs, deadline, report));
    System.out.print(report.text());
    if (json != null) {
      TextFiles.write(json, report.json(complete));
    }
    if (!complete) {
      return Interruptible.EXIT_CODE;
    }
    return report.passed() ? 0 : LaunchException.FAILURE;
  }

  private void conduct(List<StageRun> runs, Instant deadline, StressReport report)
      throws IOException, InterruptedException {
    Workers workers =
        new Workers(plugins.jars(), Installation.startScript(), Optional.ofNullable(tests));
    if (workers.mortise().isEmpty() && runs.stream().anyMatch(run -> run.stage().isGuest())) {
      throw LaunchException.failure("start stress through ./mortise");
    }
    List<StageRun> left = new ArrayList<>(runs);
    try (ScratchFolder scratch = ScratchFolder.create()) {
      while (!left.isEmpty()) {
        Duration share =
            TimeShares.ofFirst(stagesOf(left), Duration.between(Instant.now(), deadline));
        StageRun run = left.removeFirst();
        run.run(workers, share, scratch.path(), verdict -> report.add(run, verdict));
        // What a failed strategy skips is time for the others.
        left.removeIf(later -> later.stopAtFailure() && report.hasFailed(later.lock()));
      }
    }
  }

  private static List<Stage> stagesOf(List<StageRun> runs) {
    return runs.stream().map(StageRun::stage).toList();
  }

  private List<String> strategies() {
    SortedSet<String> known = Plugins.load(plugins.jars()).lockNames();
    for (String lock : locks) {
      if (!known.contains(lock)) {
        throw LaunchException.unknown("lock strategy", lock, known);
      }
    }
    return locks.isEmpty() ? List.copyOf(known) : locks.stream().distinct().toList();
  }

  private List<Stage> stages() {
    List<Stage> possible =
        Stream.of(Stage.values()).filter(stage -> tests == null || stage.isGuest()).toList();
    List<String> labels = possible.stream().map(Stage::label).toList();
    for (String label : only) {
      if (!labels.contains(label)) {
        throw LaunchException.unknown("stage", label, labels);
      }
    }
    return possible.stream()
        .filter(stage -> only.isEmpty() || only.contains(stage.label()))
        .toList();
  }

  private static Duration parseTime(String text) {
    if (!text.matches("[1-9][0-9]{0,5}[smh]?")) {
      throw LaunchException.usage("--time takes a time such as 90s, 5m or 2h, not '" + text + "'");
    }
    return Duration.parse("PT" + text + (text.matches("[0-9]+") ? "s" : ""));
  }

  private static List<String> testsIn(Path jar) {
    try (JarFile file = new JarFile(jar.toFile())) {
      JarEntry list = file.getJarEntry("META-INF/TestList");
      List<String> names =
          JcstressCheck.namesIn(
              list == null ? InputStream.nullInputStream() : file.getInputStream(list));
      if (names.isEmpty()) {
        throw LaunchException.failure(
            jar
                + " lists no test in META-INF/TestList; compile it with JCStress's annotation"
                + " processor (javac -proc:full)");
      }
      return names;
    } catch (IOException e) {
      throw LaunchException.failure("cannot read " + jar + ": " + TextFiles.reason(e));
    }
  }
}
