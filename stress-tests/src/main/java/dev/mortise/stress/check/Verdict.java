package dev.mortise.stress.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Optional;

/**
 * How one check went. It travels from a worker process as one line of its output.
 *
 * @param runs the samples, interleavings or scripts that were tried
 * @param detail the fault; or, for a check that passed, what it saw
 */
public record Verdict(String check, boolean passed, long runs, String detail) {
  private static final String PREFIX = "@mortise-verdict ";

  public static Verdict pass(String check, long runs, String detail) {
    return runs > 0 ? new Verdict(check, true, runs, detail) : fail(check, 0, "it did not run");
  }

  public static Verdict fail(String check, long runs, String fault) {
    return new Verdict(check, false, runs, fault);
  }

  String toLine() {
    String text = Base64.getEncoder().encodeToString(detail.getBytes(UTF_8));
    return PREFIX + passed + " " + runs + " " + text;
  }

  /** The verdict on that check, if this line of a worker's output is one. */
  public static Optional<Verdict> fromLine(String check, String line) {
    if (!line.startsWith(PREFIX)) {
      return Optional.empty();
    }
    String[] fields = line.substring(PREFIX.length()).split(" ", -1);
    String text = new String(Base64.getDecoder().decode(fields[2]), UTF_8);
    return Optional.of(
        new Verdict(check, Boolean.parseBoolean(fields[0]), Long.parseLong(fields[1]), text));
  }
}
