package dev.mortise.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;

/** A process for a test to run. Its output goes to files, and it never outlives its time-out. */
public final class Command {
  private static final Duration TIMEOUT = Duration.ofMinutes(3);

  private final ProcessBuilder builder = new ProcessBuilder(new ArrayList<>());
  private String input = "";

  private Command() {
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("MORTISE_.*|CLASSPATH|.*JAVA.*OPTIONS"));
    builder.environment().put("LC_ALL", "C.UTF-8");
  }

  public static Command of(Object... words) {
    return new Command().with(words);
  }

  /** One of the tools of the JDK that runs the tests. Its {@code java} is the oracle. */
  public static Command jdk(String tool) {
    return of(Path.of(System.getProperty("java.home"), "bin", tool));
  }

  /** Adds arguments; a collection adds its elements. */
  public Command with(Object... words) {
    for (Object word : words) {
      if (word instanceof Collection<?> several) {
        several.forEach(each -> builder.command().add(each.toString()));
      } else {
        builder.command().add(word.toString());
      }
    }
    return this;
  }

  public Command in(Path folder) {
    builder.directory(folder.toFile());
    return this;
  }

  public Command environment(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  public Command input(String text) {
    input = text;
    return this;
  }

  public Outcome run() {
    return start().await();
  }

  /** Runs a step that the test takes for granted, and returns its output. */
  public String succeed() {
    Outcome outcome = run();
    assertThat(outcome.exitCode()).as("%s%n%s", builder.command(), outcome).isZero();
    return outcome.out();
  }

  public Running start() {
    try {
      Path folder = Files.createTempDirectory(Path.of("target"), "process").toAbsolutePath();
      builder.redirectInput(Files.writeString(folder.resolve("in"), input).toFile());
      builder.redirectOutput(folder.resolve("out").toFile());
      builder.redirectError(folder.resolve("err").toFile());
      return new Running(builder.start(), folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A process that has been started. */
  public record Running(Process process, Path folder) {
    public Outcome await() {
      return await(TIMEOUT);
    }

    public Outcome await(Duration timeout) {
      try {
        assertThat(process.waitFor(timeout))
            .as("ends in time; its output is in %s", folder)
            .isTrue();
        Outcome outcome = new Outcome(process.exitValue(), read("out"), read("err"));
        MoreFiles.deleteRecursively(folder);
        return outcome;
      } catch (IOException | InterruptedException e) {
        throw new AssertionError(e);
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
    }

    public String errorsSoFar() throws IOException {
      return read("err");
    }

    private String read(String stream) throws IOException {
      return new String(Files.readAllBytes(folder.resolve(stream)), UTF_8);
    }
  }
}
