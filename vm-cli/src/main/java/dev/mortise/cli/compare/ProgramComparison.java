package dev.mortise.cli.compare;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mortise.cli.compare.result.Contest;
import dev.mortise.cli.compare.result.Fault;
import dev.mortise.cli.compare.result.Trial;
import dev.mortise.cli.launch.RunReport;
import dev.mortise.cli.profile.Profile;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs the user's program in a fresh process for each sample. A first, untimed round warms the
 * machine's caches and gives the counters; then the contenders take turns.
 */
final class ProgramComparison implements Comparison {
  private static final Pattern HOST_BOOT = Pattern.compile("Create VM, (\\d+)[.,](\\d+) secs");

  private final Contest contest;
  private final List<String> program;
  private final boolean compareOutput;
  private final Plan plan;
  private final Path output;
  private final Path report;
  private final Path profile;
  private final OutputCheck outputs;

  ProgramComparison(Contest contest, List<String> program, boolean compareOutput, Plan plan) {
    this.contest = contest;
    this.program = program;
    this.compareOutput = compareOutput;
    this.plan = plan;
    outputs = new OutputCheck(plan.scratch());
    output = plan.scratch().resolve("output");
    report = plan.scratch().resolve("report");
    profile = plan.scratch().resolve("profile.json");
  }

  @Override
  public List<Contest> contests() {
    return List.of(contest);
  }

  @Override
  public void measure() throws IOException, InterruptedException {
    Progress progress = new Progress((plan.runs() + 1) * contest.trials().size());
    try {
      for (int round = 0; round <= plan.runs(); round++) {
        for (Trial trial : contest.turnsIn(round)) {
          try {
            String outcome = round == 0 ? warmUpAndCount(trial) : time(trial);
            progress.step(trial.contender().name() + ": " + outcome);
          } catch (RunFailed e) {
            trial.disqualify(e.fault());
          }
        }
      }
    } finally {
      outputs.judge(contest);
    }
  }

  private String warmUpAndCount(Trial trial) throws IOException, InterruptedException, RunFailed {
    if (trial.contender().isHost()) {
      run(trial, List.of());
      return "warm-up";
    }
    Files.deleteIfExists(profile);
    run(trial, List.of("--count-locks", "--profile=" + profile, "--report=" + report));
    if (Files.exists(profile)) {
      trial.setSites(Profile.read(profile).sites());
    }
    trial.setCounts(RunReport.parse(readReport()).counts());
    return "warm-up, with counters";
  }

  /** The VM's boot is left out. Mortise times the rest; HotSpot can only time the boot. */
  private String time(Trial trial) throws IOException, InterruptedException, RunFailed {
    double seconds;
    if (trial.contender().isHost()) {
      seconds =
          run(trial, List.of("-Xlog:startuptime:file=\"" + report + "\"")) - hostBootSeconds();
    } else {
      run(trial, List.of("--report=" + report));
      seconds = RunReport.parse(readReport()).get(RunReport.NANOS) / 1e9;
    }
    trial.addSample(seconds);
    return String.format(Locale.ROOT, "%.3f s", seconds);
  }

  /** Returns the seconds that the whole process took. */
  @CanIgnoreReturnValue
  private double run(Trial trial, List<String> options)
      throws IOException, InterruptedException, RunFailed {
    Files.deleteIfExists(report);
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(program);
    long start = System.nanoTime();
    try (ChildVm vm =
        new ChildVm(trial.contender(), arguments, Redirect.to(output.toFile()), plan)) {
      vm.process().getOutputStream().close();
      vm.awaitSuccess();
      double seconds = (System.nanoTime() - start) / 1e9;
      if (compareOutput) {
        outputs.add(trial, output);
      }
      return seconds;
    }
  }

  private String readReport() throws IOException, RunFailed {
    if (!Files.exists(report)) {
      throw new RunFailed(Fault.Kind.FAILED, "the VM ended without reporting its time");
    }
    return Files.readString(report);
  }

  private double hostBootSeconds() throws IOException, RunFailed {
    Matcher boot = HOST_BOOT.matcher(readReport());
    if (!boot.find()) {
      throw new RunFailed(Fault.Kind.FAILED, "HotSpot did not log the time of its boot");
    }
    return Double.parseDouble(boot.group(1) + "." + boot.group(2));
  }
}
