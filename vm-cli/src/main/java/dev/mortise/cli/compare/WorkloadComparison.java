package dev.mortise.cli.compare;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mortise.cli.compare.report.Verdict;
import dev.mortise.cli.compare.result.Contender;
import dev.mortise.cli.compare.result.Contest;
import dev.mortise.cli.compare.result.Scenario;
import dev.mortise.cli.compare.result.Trial;
import dev.mortise.cli.launch.RunReport;
import dev.mortise.cli.profile.Profile;
import dev.mortise.stress.workload.SampleRequest;
import dev.mortise.stress.workload.SampleRequest.Mode;
import dev.mortise.stress.workload.SampleResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Runs the built-in workloads. Each contender has a fresh process that stays warm from one sample
 * to the next, and the processes take turns, so a busy moment on the machine touches all alike.
 * Counters come afterwards, from other processes, and last the sites behind each gap.
 */
final class WorkloadComparison implements Comparison {
  private static final String COUNTING = "--count-locks=each-line";
  private static final int WARM_UP_SLICE_MILLIS = 40;

  /** A warm-up goes on, for at most so many times its length, while a contender is speeding up. */
  private static final int LONGEST_WARM_UP = 4;

  /**
   * How the samples are taken.
   *
   * @param forks over how many processes a trial's samples are spread
   * @param latency whether one more sample times each operation
   */
  record Timing(int forks, int warmUpMillis, int sampleMillis, boolean latency) {}

  private interface Turn {
    void take(Trial trial) throws IOException, InterruptedException, RunFailed;
  }

  private final List<Contest> contests;
  private final List<Contender> contenders;
  private final Timing timing;
  private final Plan plan;
  private final Map<Contender, WorkloadVm> vms = new HashMap<>();

  WorkloadComparison(
      List<Scenario> scenarios, List<Contender> contenders, Timing timing, Plan plan) {
    contests = scenarios.stream().map(scenario -> new Contest(scenario, contenders)).toList();
    this.contenders = contenders;
    this.timing = timing;
    this.plan = plan;
  }

  @Override
  public List<Contest> contests() {
    return contests;
  }

  @Override
  public void measure() throws IOException, InterruptedException {
    List<Contender> counted = contenders.stream().filter(c -> !c.isHost()).toList();
    Progress progress = new Progress(timing.forks() * contests.size() + counted.size() + 1);
    try {
      for (int fork = 0; fork < timing.forks(); fork++) {
        replaceVms(contenders, List.of());
        for (Contest contest : contests) {
          progress.step("timing " + contest.scenario().title());
          time(contest, fork);
        }
      }
      replaceVms(counted, List.of(COUNTING));
      for (Contender contender : counted) {
        progress.step("counting under " + contender.name());
        for (Contest contest : contests) {
          takeTurns(
              contest.turnsIn(0).stream().filter(t -> t.contender().equals(contender)).toList(),
              trial -> count(contest, trial));
        }
      }
      progress.step("finding the sites behind the gaps");
      for (Contest contest : contests) {
        takeTurns(Verdict.blamed(contest).stream().toList(), trial -> findSites(contest, trial));
      }
    } finally {
      vms.values().forEach(WorkloadVm::close);
    }
  }

  /** The new VMs boot side by side. */
  private void replaceVms(List<Contender> wanted, List<String> options) throws IOException {
    vms.values().forEach(WorkloadVm::close);
    for (Contender contender : wanted) {
      WorkloadVm vm = new WorkloadVm(contender, options, plan);
      vms.put(contender, vm);
      vm.start();
    }
  }

  private WorkloadVm vmOf(Trial trial) {
    return Objects.requireNonNull(vms.get(trial.contender()));
  }

  private void time(Contest contest, int fork) throws IOException, InterruptedException {
    warmUp(contest);
    for (int run = fork; run < plan.runs(); run += timing.forks()) {
      takeTurns(
          contest.turnsIn(run),
          trial -> {
            SampleResult sample = sample(contest, trial, Mode.THROUGHPUT, timing.sampleMillis());
            trial.addSample(sample.secondsPerOperation() * Scenario.TIMED_OPERATIONS);
          });
    }
    if (timing.latency() && fork == 0 && settingOf(contest).threads() > 1) {
      // The timed loop is other code, with a warm-up of its own.
      takeTurns(
          contest.turnsIn(0), trial -> sample(contest, trial, Mode.LATENCY, timing.warmUpMillis()));
      takeTurns(
          contest.turnsIn(0),
          trial -> trial.setLatency(sample(contest, trial, Mode.LATENCY, timing.sampleMillis())));
    }
  }

  /** In short slices, so that one VM's compilers can finish while the next VM has its turn. */
  private void warmUp(Contest contest) throws IOException, InterruptedException {
    int slices = Math.ceilDiv(timing.warmUpMillis(), WARM_UP_SLICE_MILLIS);
    Map<Trial, WarmUp> warmUps = new HashMap<>();
    contest.trials().forEach(trial -> warmUps.put(trial, new WarmUp(slices)));
    for (int slice = 0; slice < LONGEST_WARM_UP * slices; slice++) {
      takeTurns(
          contest.turnsIn(0),
          trial -> {
            WarmUp warmUp = Objects.requireNonNull(warmUps.get(trial));
            if (!warmUp.isOver()) {
              warmUp.add(
                  sample(contest, trial, Mode.THROUGHPUT, WARM_UP_SLICE_MILLIS)
                      .secondsPerOperation());
            }
          });
    }
  }

  @CanIgnoreReturnValue
  private SampleResult sample(Contest contest, Trial trial, Mode mode, int millis)
      throws IOException, InterruptedException, RunFailed {
    return SampleResult.from(vmOf(trial).ask(request(contest, mode, millis))::get);
  }

  private void count(Contest contest, Trial trial)
      throws IOException, InterruptedException, RunFailed {
    // One operation loads the workload's classes; the locks that loading takes are left out.
    RunReport before = vmOf(trial).ask(request(contest, Mode.FIXED, 1));
    RunReport after = vmOf(trial).ask(request(contest, Mode.FIXED, Scenario.COUNTED_OPERATIONS));
    trial.setCounts(after.minus(before).counts());
  }

  /** Counts again, in a VM whose profile holds this workload alone. */
  private void findSites(Contest contest, Trial trial)
      throws IOException, InterruptedException, RunFailed {
    Path profile = plan.scratch().resolve("profile.json");
    replaceVms(List.of(trial.contender()), List.of(COUNTING, "--profile=" + profile));
    count(contest, trial);
    vmOf(trial).finish();
    trial.setSites(Profile.read(profile).sites());
  }

  private static void takeTurns(List<Trial> trials, Turn turn)
      throws IOException, InterruptedException {
    for (Trial trial : trials) {
      try {
        turn.take(trial);
      } catch (RunFailed e) {
        trial.disqualify(e.fault());
      }
    }
  }

  private static SampleRequest request(Contest contest, Mode mode, long amount) {
    Scenario.Setting setting = settingOf(contest);
    return new SampleRequest(setting.kind(), setting.threads(), setting.work(), mode, amount);
  }

  private static Scenario.Setting settingOf(Contest contest) {
    return contest.scenario().setting().orElseThrow();
  }
}
