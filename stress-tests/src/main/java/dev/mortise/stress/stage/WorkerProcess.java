package dev.mortise.stress.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.EvictingQueue;
import dev.mortise.stress.check.Verdict;
import dev.mortise.stress.check.Watchdog;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** One running worker. Closing ends it. */
final class WorkerProcess implements AutoCloseable {
  private static final int QUOTED_LINES = 25;
  private static final int ENDED_BY_CTRL_C = 130;

  /** What Lincheck says of each field of a record. */
  private static final String NOISE = "[WARN] Failed to get ";

  private final Process process;
  private final BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();
  private final EvictingQueue<String> lastWords = EvictingQueue.create(QUOTED_LINES);

  private boolean hasReported;

  WorkerProcess(List<String> command, Path folder) throws IOException {
    process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    Thread.ofPlatform().daemon().start(this::pump);
  }

  private void pump() {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      output.lines().forEach(line -> lines.add(Optional.of(line)));
    } catch (IOException | UncheckedIOException e) {
      lines.add(Optional.of("cannot read the worker's output: " + e));
    }
    lines.add(Optional.empty());
  }

  /** The verdict on the worker's next check; none if it has retired, and another must go on. */
  Optional<Verdict> next(String check, Duration limit) throws InterruptedException {
    Watchdog silence = new Watchdog(limit);
    long lastTick = System.nanoTime();
    while (true) {
      Optional<String> line = lines.poll(Watchdog.TICK_MILLIS, TimeUnit.MILLISECONDS);
      // By the clock, since a worker that hangs may still be printing.
      if (System.nanoTime() - lastTick >= TimeUnit.MILLISECONDS.toNanos(Watchdog.TICK_MILLIS)) {
        lastTick = System.nanoTime();
        if (silence.expires()) {
          return failure(check, "hang: the worker stopped answering");
        }
      }
      if (line == null) {
        continue;
      }
      if (line.isEmpty()) {
        int exitCode = process.waitFor();
        if (exitCode == ENDED_BY_CTRL_C) {
          // The signal reached the worker first. It is about to interrupt this thread too.
          Thread.sleep(Duration.ofSeconds(2));
        }
        return exitCode == 0 && hasReported
            ? Optional.empty()
            : failure(check, "it did not run to its end: the worker ended with code " + exitCode);
      }
      Optional<Verdict> verdict = Verdict.fromLine(check, line.get());
      if (verdict.isPresent()) {
        hasReported = true;
        lastWords.clear();
        return verdict;
      }
      line.filter(text -> !text.isBlank() && !text.startsWith(NOISE)).ifPresent(lastWords::add);
    }
  }

  private Optional<Verdict> failure(String check, String fault) {
    return Optional.of(Verdict.fail(check, 0, fault + "\n" + String.join("\n", lastWords)));
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
