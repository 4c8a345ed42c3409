package dev.mortise.core.explore;

import com.google.common.collect.ObjectArrays;
import dev.mortise.core.Mortise;
import dev.mortise.core.options.AssertionSwitch;
import dev.mortise.core.options.ExecutionMode;
import dev.mortise.core.options.Program;
import dev.mortise.core.options.StandardStreams;
import dev.mortise.core.options.VmOptions;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.safepoint.VmHalted;
import java.io.InputStream;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A VM that explores schedules. It takes any number of programs from its class path, one by one.
 */
public final class Explorer implements AutoCloseable {
  public static final long DEFAULT_STEP_LIMIT = 1_000_000;

  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /**
   * How a search ended.
   *
   * @param schedules how many seeds were tried; 0 if the program fails in the usual order
   * @param failure the first that was seen
   * @param replay the traced run of its shortened schedule, which fails unless the program depends
   *     on something outside the schedule
   */
  public record Result(int schedules, Optional<Failure> failure, Optional<Outcome> replay) {}

  private final CapturedOutput output = new CapturedOutput();
  private final BlockingQueue<Consumer<JavaThread>> tasks = new LinkedBlockingQueue<>();
  private final Mortise mortise;
  private final long stepLimit;

  /**
   * Boots the VM.
   *
   * @param options their mode and streams are replaced, and assertions are on unless they say not
   * @param stepLimit a schedule with more steps counts as a failure
   */
  public Explorer(VmOptions.Builder options, long stepLimit, com.google.inject.Module... plugins) {
    this.stepLimit = stepLimit;
    VmOptions given = options.build();
    options.assertion(new AssertionSwitch("", true));
    given.assertions().forEach(options::assertion);
    options
        .lock(ExploreModule.LOCK)
        .mode(ExecutionMode.INTERPRETED)
        .streams(new StandardStreams(InputStream.nullInputStream(), output, output));
    mortise =
        Mortise.create(
            options.build(), ObjectArrays.concat(new ExploreModule(given.lock()), plugins));
    mortise.launch(this::serve);
  }

  /** Tries the schedules of so many seeds, and stops at the first that fails. */
  public Result explore(Program program, long firstSeed, int schedules) {
    return explore(program, firstSeed, schedules, true);
  }

  /** As above. In some of the schedules, if allowed, a wait or a park returns for no reason. */
  public Result explore(Program program, long firstSeed, int schedules, boolean spuriousWakeUps) {
    return ask(program, search -> search.explore(firstSeed, schedules, spuriousWakeUps));
  }

  public Outcome replay(Program program, Schedule schedule) {
    return ask(program, search -> search.replay(schedule));
  }

  private <T> T ask(Program program, Function<Search, T> question) {
    Vm vm = mortise.vm();
    CompletableFuture<T> answer = new CompletableFuture<>();
    tasks.add(
        self -> answer.complete(question.apply(new Search(vm, self, program, stepLimit, output))));
    awaitProgress(CompletableFuture.anyOf(answer, vm.threads().exitCode()));
    if (!answer.isDone()) {
      throw new ExplorationException(
          "the VM ended with code "
              + vm.threads().exitCode().join()
              + "\n"
              + output.take().strip());
    }
    return answer.join();
  }

  /** A thread that computes for ever or blocks in the system keeps its turn, and stops them all. */
  private void awaitProgress(CompletableFuture<?> done) {
    Scheduler scheduler = mortise.vm().part(Scheduler.class);
    while (true) {
      Run run = scheduler.run();
      long time = run.clock().now();
      try {
        done.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        return;
      } catch (TimeoutException e) {
        if (scheduler.run().equals(run) && run.clock().now() == time) {
          throw new ExplorationException(
              "the program took no step for "
                  + PATIENCE.toSeconds()
                  + " s; a thread is in an endless loop, or waits for input or another process");
        }
      } catch (ExecutionException e) {
        throw new ExplorationException(
            String.valueOf(Objects.requireNonNull(e.getCause()).getMessage()));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new ExplorationException("interrupted");
      }
    }
  }

  private void serve(JavaThread self) {
    mortise.vm().part(Scheduler.class).state().remember(self);
    while (true) {
      Consumer<JavaThread> task;
      self.enterBlocked();
      try {
        task = tasks.take();
      } catch (InterruptedException closed) {
        throw new VmHalted();
      }
      self.leaveBlocked();
      task.accept(self);
    }
  }

  @Override
  public void close() {
    mortise.close();
  }
}
