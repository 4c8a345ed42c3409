package dev.mortise.stress.stage;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mortise.stress.check.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One stage under one strategy. Every check gets a verdict, unless an earlier one has failed and
 * that ends the run: a worker that dies or falls silent fails the check that it was at.
 */
public record StageRun(String lock, Stage stage, List<String> checks, boolean stopAtFailure) {
  /** Longer than any check's own patience, whose report says more. */
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  /**
   * Gives the verdicts in the order of the checks.
   *
   * @param folder where the workers may leave files
   * @param progress hears each verdict as it comes
   */
  @CanIgnoreReturnValue
  public List<Verdict> run(Workers workers, Duration time, Path folder, Consumer<Verdict> progress)
      throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(time);
    List<Verdict> verdicts = new ArrayList<>();
    while (!isOver(verdicts)) {
      List<String> left = checks.subList(verdicts.size(), checks.size());
      List<String> command = new ArrayList<>(workers.command(lock, stage));
      command.add(Long.toString(deadline.toEpochMilli()));
      command.addAll(left);
      try (WorkerProcess worker = new WorkerProcess(command, folder)) {
        for (String check : left) {

          Duration limit =
              Collections.max(List.of(Duration.between(Instant.now(), deadline), Duration.ZERO))
                  .plus(PATIENCE);
          Optional<Verdict> verdict = worker.next(check, limit);
          verdict.ifPresent(progress.andThen(verdicts::add));
          if (verdict.filter(Verdict::passed).isEmpty()) {
            break;
          }
        }
      }
    }
    return verdicts;
  }

  private boolean isOver(List<Verdict> verdicts) {
    return verdicts.size() == checks.size()
        || (stopAtFailure && !verdicts.stream().allMatch(Verdict::passed));
  }
}
