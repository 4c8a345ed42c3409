package dev.mortise.cli.compare.result;

import dev.mortise.stress.workload.WorkloadKind;
import java.util.Optional;

/** What is measured: the user's program, or a workload in one setting. */
public record Scenario(String name, Optional<Setting> setting) {
  /** A workload's samples are scaled to the time of this many operations. */
  public static final long TIMED_OPERATIONS = 1_000_000;

  /** A workload's counters come from a run of this many operations. */
  public static final long COUNTED_OPERATIONS = 100_000;

  /**
   * How a workload runs.
   *
   * @param work the steps of arithmetic between two operations
   */
  public record Setting(WorkloadKind kind, int threads, int work) {}

  public static Scenario ofProgram(String name) {
    return new Scenario(name, Optional.empty());
  }

  public static Scenario ofWorkload(WorkloadKind kind, int threads, int work) {
    return new Scenario(kind.label(), Optional.of(new Setting(kind, threads, work)));
  }

  public String title() {
    return name
        + setting.filter(s -> s.threads > 1).map(s -> ", " + s.threads + " threads").orElse("")
        + setting.filter(s -> s.work > 0).map(s -> ", work " + s.work).orElse("");
  }
}
