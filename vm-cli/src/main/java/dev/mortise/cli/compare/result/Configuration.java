package dev.mortise.cli.compare.result;

import java.util.List;

/** What a contender that is Mortise runs with: a value on each axis of the comparison. */
public record Configuration(String lock, String header, String references, String collector) {
  /** The same, as options of {@code run}. */
  public List<String> options() {
    return List.of(
        "--lock=" + lock, "--header=" + header, "--references=" + references, "--gc=" + collector);
  }
}
