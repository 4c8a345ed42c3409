package dev.mortise.cli.compare;

import dev.mortise.cli.compare.report.DataReports;
import dev.mortise.cli.compare.report.HtmlReport;
import dev.mortise.cli.compare.report.TextReport;
import dev.mortise.cli.compare.result.Contender;
import dev.mortise.cli.compare.result.Contest;
import dev.mortise.cli.compare.result.Fault;
import dev.mortise.cli.compare.result.Scenario;
import dev.mortise.cli.compare.result.Trial;
import dev.mortise.cli.launch.Interruptible;
import dev.mortise.cli.launch.JavaCommand;
import dev.mortise.cli.launch.LaunchException;
import dev.mortise.cli.launch.PreparedProgram;
import dev.mortise.cli.launch.ReportOptions;
import dev.mortise.cli.launch.ScratchFolder;
import dev.mortise.cli.launch.Target;
import dev.mortise.cli.launch.TextFiles;
import dev.mortise.cli.option.HelpOption;
import dev.mortise.cli.option.PluginOption;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks a comparison's options, runs it, and reports what it measured, however it ends. */
@Command(
    name = "compare",
    sortOptions = false,
    customSynopsis = "mortise compare [options] [PROGRAM]",
    description = "Runs a program, or the built-in workloads, under each lock strategy.")
public final class CompareCommand implements Callable<Integer> {
  @Option(
      names = "--locks",
      split = ",",
      paramLabel = "NAME",
      description = "The strategies (default: all). HotSpot's modes may be named too.")
  private List<String> locks = List.of();

  @Mixin private ModelAxes axes = new ModelAxes();

  @Mixin private PluginOption plugins = new PluginOption();

  @Option(
      names = "--with-host",
      description = "Add HotSpot's modes: hotspot, hotspot-lightweight and hotspot-heavyweight.")
  private boolean withHost;

  @Option(names = "--runs", paramLabel = "N", description = "Timed samples of each (default: 5).")
  private int runs = 5;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "When a run counts as hung (default: 600, and 60 for a workload's sample).")
  private @Nullable Integer timeoutSeconds;

  @Option(
      names = "--ignore-output",
      description = "Rank the strategies even if the program's output differs between them.")
  private boolean ignoreOutput;

  @Option(names = "--json", paramLabel = "FILE", description = "Also write the results as JSON.")
  private @Nullable Path json;

  @Option(names = "--csv", paramLabel = "FILE", description = "Also write the results as CSV.")
  private @Nullable Path csv;

  @Option(names = "--html", paramLabel = "FILE", description = "Also write a page with charts.")
  private @Nullable Path html;

  @Mixin
  @SuppressWarnings("unused") // Read by picocli.
  private HelpOption help = new HelpOption();

  @ArgGroup(exclusive = false, heading = "For the built-in workloads:%n")
  private @Nullable WorkloadOptions workloads;

  @Parameters(
      paramLabel = "PROGRAM",
      description =
          "What java takes: options, then Main, Main.java, -jar FILE or -m MODULE, then arguments."
              + " Options alone apply to the workloads.")
  private List<String> javaArguments = List.of();

  @Override
  public Integer call() throws IOException {
    JavaCommand command =
        JavaCommand.parse(
            Stream.concat(plugins.arguments().stream(), javaArguments.stream()).toList(),
            System.getenv());
    check(command);

    List<Contender> contenders = Contenders.choose(locks, withHost, axes, command);
    try (ScratchFolder scratch = ScratchFolder.create()) {
      if (command.target().isEmpty()) {
        WorkloadOptions options = workloads == null ? new WorkloadOptions() : workloads;
        Plan plan = plan(scratch, 60);
        return conduct(
            new WorkloadComparison(options.scenarios(), contenders, options.timing(plan), plan));
      }
      Target target = command.target().get();
      try (PreparedProgram program = PreparedProgram.of(command, target)) {
        Contest contest = new Contest(Scenario.ofProgram(target.name()), contenders);
        return conduct(
            new ProgramComparison(
                contest, program.launchArguments(), !ignoreOutput, plan(scratch, 600)));
      }
    }
  }

  /** Finds mistakes now, and not after minutes of measuring. */
  private void check(JavaCommand command) {
    Ranges.check("--runs", runs, 1, 10_000);
    if (command.lock().isPresent()) {
      throw LaunchException.usage("compare takes its strategies from --locks=A,B");
    }
    if (command.action() != JavaCommand.Action.RUN
        || !command.report().equals(ReportOptions.NONE)) {
      throw LaunchException.usage("-version, --count-locks and --report belong to 'mortise run'");
    }
    if (!command.tools().isEmpty()) {
      throw LaunchException.usage(
          "--profile, --trace-locks, --log and --at do not apply to compare");
    }
    if (workloads != null && command.target().isPresent()) {
      throw LaunchException.usage(
          "the workloads' options do not apply to a program; see 'mortise compare --help'");
    }
    TextFiles.checkWritable(json);
    TextFiles.checkWritable(csv);
    TextFiles.checkWritable(html);
  }

  private Plan plan(ScratchFolder scratch, int defaultTimeoutSeconds) {
    int seconds = timeoutSeconds == null ? defaultTimeoutSeconds : timeoutSeconds;
    Ranges.check("--timeout", seconds, 1, 1_000_000);
    return new Plan(runs, Duration.ofSeconds(seconds), scratch.path());
  }

  private int conduct(Comparison comparison) throws IOException {
    boolean complete = Interruptible.run(comparison::measure);
    List<Contest> contests = comparison.contests();
    List<Optional<Fault>> outcomes =
        contests.stream().flatMap(c -> c.trials().stream()).map(Trial::fault).distinct().toList();
    // A wrong class name, say, is one fault and not a result for each strategy.
    Optional<Fault> common =
        outcomes.size() == 1
            ? outcomes.getFirst().filter(fault -> fault.kind() != Fault.Kind.DIFFERS)
            : Optional.empty();
    if (common.isPresent()) {
      System.err.println(
          "mortise: every run " + common.get().kind().label() + ": " + common.get().detail());
    } else {
      System.out.print(TextReport.render(contests));
    }
    if (json != null) {
      TextFiles.write(json, DataReports.json(contests, complete));
    }
    if (csv != null) {
      TextFiles.write(csv, DataReports.csv(contests));
    }
    if (html != null) {
      TextFiles.write(html, HtmlReport.render(contests));
    }
    if (!complete) {
      return Interruptible.EXIT_CODE;
    }
    return outcomes.stream().anyMatch(Optional::isPresent) ? LaunchException.FAILURE : 0;
  }
}
