package dev.mortise.core.explore;

import dev.mortise.core.boot.MainMethod;
import dev.mortise.core.options.Program;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.safepoint.HandleScope;
import java.util.List;
import java.util.Optional;

/** Tries the schedules of one program, on the VM's main thread. */
final class Search {
  /** Shortening stops after this many runs, or this many steps in all. */
  private static final int SHRINKING_RUNS = 600;

  private static final long SHRINKING_STEPS = 2_000_000;

  private final Vm vm;
  private final JavaThread self;
  private final Scheduler scheduler;
  private final MainMethod main;
  private final long stepLimit;
  private final CapturedOutput output;

  Search(Vm vm, JavaThread self, Program program, long stepLimit, CapturedOutput output) {
    this.vm = vm;
    this.self = self;
    this.stepLimit = stepLimit;
    this.output = output;
    scheduler = vm.part(Scheduler.class);
    main = MainMethod.load(vm, self, program);
  }

  /** The usual schedule comes first, as its length is the estimate that each seed works with. */
  Explorer.Result explore(long firstSeed, int schedules, boolean spuriousWakeUps) {
    Outcome outcome = run(new ReplayPolicy(new Schedule(List.of())), false);
    long expectedSteps = outcome.steps();
    int tried = 0;
    while (outcome.failure().isEmpty() && tried < schedules) {
      outcome = run(new RandomPolicy(firstSeed + tried++, expectedSteps, spuriousWakeUps), false);
    }
    if (outcome.failure().isEmpty()) {
      return new Explorer.Result(tried, Optional.empty(), Optional.empty());
    }
    Outcome shortest = replay(shrink(outcome));
    return new Explorer.Result(tried, outcome.failure(), Optional.of(shortest));
  }

  Outcome replay(Schedule schedule) {
    return run(new ReplayPolicy(schedule), true);
  }

  /** Drops runs of departures, ever shorter ones, for as long as the same failure remains. */
  private Schedule shrink(Outcome found) {
    Schedule best = found.schedule();
    int runs = 0;
    long steps = 0;
    int width = best.departures().size();
    while (width > 0) {
      int before = best.departures().size();
      for (int end = before;
          end > 0;
          end = Math.min(end - (width <= 2 ? 1 : width), best.departures().size())) {
        if (++runs > SHRINKING_RUNS || steps > SHRINKING_STEPS) {
          return best;
        }
        Outcome attempt = run(new ReplayPolicy(best.without(Math.max(0, end - width), end)), false);
        steps += attempt.steps();
        if (attempt.failure().filter(found.failure().orElseThrow()::isSameAs).isPresent()) {
          best = attempt.schedule();
        }
      }
      boolean again = width == 1 && best.departures().size() < before;
      width = again ? 2 : width == 3 ? 2 : width / 2;
    }
    return best;
  }

  private Outcome run(Policy policy, boolean traced) {
    Run run = new Run(vm, policy, stepLimit, new Trace(vm, traced));
    scheduler.begin(run);
    scheduler.state().renew(self);
    output.take();
    try (HandleScope _ = self.handleScope()) {
      run.conduct(
          self, vm.construct(self, vm.core().thread, "(Ljava/lang/String;)V", "main"), main::call);
    }
    return run.outcome(output.take());
  }
}
