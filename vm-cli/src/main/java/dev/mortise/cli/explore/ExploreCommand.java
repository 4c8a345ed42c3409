package dev.mortise.cli.explore;

import com.google.inject.Module;
import dev.mortise.cli.launch.JavaCommand;
import dev.mortise.cli.launch.LaunchException;
import dev.mortise.cli.launch.PreparedProgram;
import dev.mortise.cli.launch.Target;
import dev.mortise.cli.option.HelpOption;
import dev.mortise.cli.option.PluginOption;
import dev.mortise.core.explore.ExplorationException;
import dev.mortise.core.explore.Explorer;
import dev.mortise.core.explore.Schedule;
import dev.mortise.core.options.VmOptions;
import dev.mortise.core.plugin.Plugins;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks the options, runs the search or the replay, and reports. */
@Command(
    name = "explore",
    sortOptions = false,
    customSynopsis = "mortise explore [options] PROGRAM",
    description = "Searches a program's thread schedules for a failure, and replays it.")
public final class ExploreCommand implements Callable<Integer> {
  private static final int DEFAULT_SCHEDULES = 1000;

  @Option(names = "--schedules", paramLabel = "N", description = "How many to try (default: 1000).")
  private @Nullable Integer schedules;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "The first schedule's seed (default: 0). The next has S+1, and so on.")
  private @Nullable Long seed;

  @Option(
      names = "--replay",
      paramLabel = "TOKEN",
      description = "Run the one schedule that a search printed.")
  private @Nullable String token;

  @Option(
      names = "--max-steps",
      paramLabel = "N",
      description = "When a schedule counts as endless (default: 1000000).")
  private long stepLimit = Explorer.DEFAULT_STEP_LIMIT;

  @Option(
      names = "--lock",
      paramLabel = "NAME",
      description = "The lock strategy (default: biased).")
  private @Nullable String lock;

  @Option(
      names = "--no-spurious-wake-ups",
      description = "Never let a wait or a park return for no reason.")
  private boolean noSpuriousWakeUps;

  @Mixin private PluginOption pluginOption = new PluginOption();

  @Mixin
  @SuppressWarnings("unused") // Read by picocli.
  private HelpOption help = new HelpOption();

  @Parameters(
      paramLabel = "PROGRAM",
      description =
          "What java takes: options, then Main, Main.java, -jar FILE or -m MODULE, then arguments.")
  private List<String> javaArguments = List.of();

  @Override
  public Integer call() {
    JavaCommand command = JavaCommand.parse(runArguments(), System.getenv());
    Target target =
        command
            .target()
            .orElseThrow(
                () ->
                    LaunchException.usage(
                        "name a class, a .java file, -jar FILE or -m MODULE; see 'mortise explore"
                            + " --help'"));
    String strategy =
        command
            .lock()
            .orElse(Objects.requireNonNullElse(lock, VmOptions.defaultLock(command.header())));
    Plugins plugins = Plugins.load(command.plugins());
    check(command, strategy, plugins.lockNames());
    Schedule schedule = token == null ? null : parse(token);
    try (PreparedProgram prepared = PreparedProgram.of(command, target);
        Explorer explorer =
            new Explorer(
                command.vm().lock(strategy).properties(prepared.properties()),
                stepLimit,
                plugins.modules().toArray(new Module[0]))) {
      ExploreReport report = new ExploreReport(System.err, replayArguments());
      if (schedule != null) {
        return report.replayed(schedule, explorer.replay(prepared.program(), schedule));
      }
      long firstSeed = Objects.requireNonNullElse(seed, 0L);
      long start = System.nanoTime();
      Explorer.Result result =
          explorer.explore(
              prepared.program(),
              firstSeed,
              Objects.requireNonNullElse(schedules, DEFAULT_SCHEDULES),
              !noSpuriousWakeUps);
      return report.searched(firstSeed, result, Duration.ofNanos(System.nanoTime() - start));
    } catch (ExplorationException e) {
      throw LaunchException.failure("cannot explore " + target.name() + ": " + e.getMessage());
    }
  }

  private List<String> runArguments() {
    return Stream.concat(pluginOption.arguments().stream(), javaArguments.stream()).toList();
  }

  private void check(JavaCommand command, String strategy, Collection<String> strategies) {
    if (!strategies.contains(strategy)) {
      throw LaunchException.unknown("lock strategy", strategy, strategies);
    }
    if (!command.tools().isEmpty()) {
      throw LaunchException.usage(
          "explore cannot profile, trace, log or inspect; use 'mortise run'");
    }
    if (stepLimit < 1 || (schedules != null && schedules < 1)) {
      throw LaunchException.usage("--schedules and --max-steps must be at least 1");
    }
    if (token != null && (schedules != null || seed != null)) {
      throw LaunchException.usage(
          "--replay runs one given schedule, so it takes no --schedules or --seed");
    }
  }

  private static Schedule parse(String token) {
    try {
      return Schedule.parse(token.strip());
    } catch (IllegalArgumentException e) {
      throw LaunchException.usage(String.valueOf(e.getMessage()));
    }
  }

  private List<String> replayArguments() {
    List<String> words = new ArrayList<>();
    if (lock != null) {
      words.add("--lock=" + lock);
    }
    if (stepLimit != Explorer.DEFAULT_STEP_LIMIT) {
      words.add("--max-steps=" + stepLimit);
    }
    words.addAll(runArguments());
    return words;
  }
}
