package dev.mortise.stress.workload;

/**
 * One sample to take.
 *
 * @param work the steps of arithmetic between two operations, outside any lock
 * @param amount milliseconds, or operations in mode {@link Mode#FIXED}
 */
public record SampleRequest(WorkloadKind kind, int threads, int work, Mode mode, long amount) {
  /** What ends a sample, and what it measures. */
  public enum Mode {
    /** Runs for a time. */
    THROUGHPUT,
    /** Runs for a time, and times each operation, which slows it. */
    LATENCY,
    /** Runs a number of operations, so that lock counts can be compared. */
    FIXED
  }

  public String toLine() {
    return kind + " " + threads + " " + work + " " + mode + " " + amount;
  }

  static SampleRequest fromLine(String line) {
    String[] words = line.split(" ", -1);
    return new SampleRequest(
        WorkloadKind.valueOf(words[0]),
        Integer.parseInt(words[1]),
        Integer.parseInt(words[2]),
        Mode.valueOf(words[3]),
        Long.parseLong(words[4]));
  }
}
