package dev.mortise.cli.launch;

import java.nio.file.Path;
import java.util.Optional;

/**
 * What {@code run} records about its program.
 *
 * @param file receives the program's time, and its lock counts if they are on
 */
public record ReportOptions(Optional<Path> file, Counting counting) {
  public static final ReportOptions NONE = new ReportOptions(Optional.empty(), Counting.OFF);

  /** Whether lock events are counted, and when the counts are given. */
  public enum Counting {
    OFF,
    AT_EXIT,
    /** The counts so far are added to each line that the program prints. */
    EACH_LINE
  }
}
