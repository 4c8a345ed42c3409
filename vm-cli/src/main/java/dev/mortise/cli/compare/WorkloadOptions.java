package dev.mortise.cli.compare;

import dev.mortise.cli.compare.result.Scenario;
import dev.mortise.cli.launch.LaunchException;
import dev.mortise.stress.workload.WorkloadKind;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** The options of {@code compare} that apply only to the built-in workloads. */
final class WorkloadOptions {
  private static final int DEFAULT_THREADS = 4;
  private static final int MOST_THREADS = 1024;

  @Option(
      names = "--workloads",
      split = ",",
      paramLabel = "NAME",
      completionCandidates = Labels.class,
      description = "Among ${COMPLETION-CANDIDATES}; or all.")
  private List<String> names = List.of();

  @Option(
      names = "--threads",
      split = ",",
      paramLabel = "N",
      description = "Thread counts to sweep (default: 4). Adds latency and fairness to the tables.")
  private List<Integer> threads = List.of();

  @Option(
      names = "--work",
      split = ",",
      paramLabel = "N",
      description =
          "Steps of arithmetic outside the lock, each about 1.5 ns, to sweep (default: 0).")
  private List<Integer> work = List.of();

  @Option(
      names = "--forks",
      paramLabel = "N",
      description = "Processes over which the samples are spread (default: 1).")
  private int forks = 1;

  @Option(
      names = "--warm-up",
      paramLabel = "MS",
      description = "The least warm-up of each workload (default: 640).")
  private int warmUpMillis = 640;

  @Option(
      names = "--sample",
      paramLabel = "MS",
      description = "The length of a sample (default: 50).")
  private int sampleMillis = 50;

  List<Scenario> scenarios() {
    Set<Scenario> scenarios = new LinkedHashSet<>();
    for (WorkloadKind kind : kinds()) {
      for (int wanted : threads.isEmpty() ? List.of(DEFAULT_THREADS) : threads) {
        for (int steps : work.isEmpty() ? List.of(0) : work) {
          Ranges.check("--threads", wanted, 1, MOST_THREADS);
          Ranges.check("--work", steps, 0, 1_000_000);
          scenarios.add(Scenario.ofWorkload(kind, kind.threadsFor(wanted), steps));
        }
      }
    }
    return List.copyOf(scenarios);
  }

  WorkloadComparison.Timing timing(Plan plan) {
    int longestMillis = (int) Math.min(Integer.MAX_VALUE, plan.timeout().toMillis() / 2);
    Ranges.check("--forks", forks, 1, plan.runs());
    Ranges.check("--warm-up", warmUpMillis, 0, longestMillis);
    Ranges.check("--sample", sampleMillis, 1, longestMillis);
    return new WorkloadComparison.Timing(forks, warmUpMillis, sampleMillis, !threads.isEmpty());
  }

  private List<WorkloadKind> kinds() {
    if (names.isEmpty()) {
      return List.of(
          WorkloadKind.ONE_OWNER,
          WorkloadKind.NESTED,
          WorkloadKind.HAND_OFF,
          WorkloadKind.HOT_LOCK,
          WorkloadKind.TRANSFERS,
          WorkloadKind.WAIT_NOTIFY);
    }
    if (names.equals(List.of("all"))) {
      return List.of(WorkloadKind.values());
    }
    return names.stream().map(WorkloadOptions::kindNamed).toList();
  }

  private static WorkloadKind kindNamed(String name) {
    return Arrays.stream(WorkloadKind.values())
        .filter(kind -> kind.label().equals(name))
        .findFirst()
        .orElseThrow(() -> LaunchException.unknown("workload", name, labels()));
  }

  private static List<String> labels() {
    return Arrays.stream(WorkloadKind.values()).map(WorkloadKind::label).toList();
  }

  /** The workloads' names, for the help text. */
  static final class Labels implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return labels().iterator();
    }
  }
}
