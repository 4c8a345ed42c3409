package dev.mortise.cli.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.mortise.cli.compare.result.Contender;
import dev.mortise.cli.compare.result.Fault;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A contender's process. Closing ends it, and whatever it has started. */
final class ChildVm implements AutoCloseable {
  private static final int ENDED_BY_CTRL_C = 130;
  private static final int LONGEST_QUOTATION = 200;

  private final Process process;
  private final Path errors;
  private final Duration timeout;

  ChildVm(Contender contender, List<String> arguments, Redirect output, Plan plan)
      throws IOException {
    List<String> command = new ArrayList<>(contender.command());
    command.addAll(arguments);
    timeout = plan.timeout();
    errors = Files.createTempFile(plan.scratch(), "errors", null);
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(output).redirectError(errors.toFile());
    // These options are already among the contender's own.
    builder.environment().remove("MORTISE_JAVA_OPTIONS");
    process = builder.start();
  }

  Process process() {
    return process;
  }

  /** Returns if the process ends, within the time-out, with exit code 0. */
  void awaitSuccess() throws RunFailed, InterruptedException, IOException {
    if (!process.waitFor(timeout)) {
      throw hung();
    }
    int exitCode = process.exitValue();
    if (exitCode == ENDED_BY_CTRL_C) {
      // Ctrl-C may reach the child first. It is about to interrupt this thread too.
      Thread.sleep(Duration.ofSeconds(2));
    }
    if (exitCode != 0) {
      throw new RunFailed(Fault.Kind.FAILED, "exit code " + exitCode + cause());
    }
  }

  RunFailed hung() {
    return new RunFailed(
        Fault.Kind.HUNG, "no end in " + timeout.toSeconds() + " s (see --timeout)");
  }

  /** The line of standard error that most likely names the fault. */
  private String cause() throws IOException {
    String cause = "";
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(Files.newInputStream(errors), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        cause = line.isBlank() ? cause : line;
        if (Stream.of("Error", "Exception", "mortise:", "java.").anyMatch(line::startsWith)) {
          break;
        }
      }
    }
    return cause.isEmpty() ? "" : ": " + quotable(cause);
  }

  /** Text from a child, made short and safe for a terminal. */
  static String quotable(String text) {
    String printable = CharMatcher.javaIsoControl().replaceFrom(text, ' ').strip();
    return Ascii.truncate(printable, LONGEST_QUOTATION, "...");
  }

  @Override
  public void close() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
