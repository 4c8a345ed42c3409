package dev.mortise.cli.launch;

import dev.mortise.sync.event.LockCounts;
import java.util.HashMap;
import java.util.Map;

/** Measurements as they pass between processes: {@code name=number}, separated by white space. */
public final class RunReport {
  /** The time from the end of the VM's boot to the end of the program. */
  public static final String NANOS = "nanos";

  private final Map<String, Long> values = new HashMap<>();

  private RunReport() {}

  public static String format(LockCounts counts) {
    return "acquisitions="
        + counts.acquisitions()
        + " contended="
        + counts.contended()
        + " inflations="
        + counts.inflations()
        + " revocations="
        + counts.revocations();
  }

  /**
   * Reads a report.
   *
   * @throws IllegalArgumentException if the text is not a report
   */
  public static RunReport parse(String text) {
    RunReport report = new RunReport();
    for (String pair : text.strip().split("\\s+", -1)) {
      int equals = pair.indexOf('=');
      if (equals < 0) {
        throw new IllegalArgumentException("not a measurement: " + text.strip());
      }
      report.values.put(pair.substring(0, equals), Long.parseLong(pair.substring(equals + 1)));
    }
    return report;
  }

  public long get(String name) {
    Long value = values.get(name);
    if (value == null) {
      throw new IllegalArgumentException("the run did not report its " + name);
    }
    return value;
  }

  /** How much each number has grown since an earlier report. */
  public RunReport minus(RunReport earlier) {
    RunReport growth = new RunReport();
    values.forEach((name, value) -> growth.values.put(name, value - earlier.get(name)));
    return growth;
  }

  public LockCounts counts() {
    return new LockCounts(
        get("acquisitions"), get("contended"), get("inflations"), get("revocations"));
  }
}
