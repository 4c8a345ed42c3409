package dev.mortise.core.explore;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.core.thread.ParkEvent;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One schedule in progress.
 *
 * <p>Exactly one strand has the turn. It alone runs guest code and touches this object, and it
 * passes the turn on through the next strand's event, which orders their memory accesses. The rest
 * wait for theirs, stopped as far as safepoints go. Once the run is over nobody has the turn: all
 * strands wake, release their locks and end, side by side.
 */
final class Run {
  /** The steps after which a thread must let others run: in all, and without any progress. */
  private static final int SLICE = 2_000;

  private static final int SPINNING_SLICE = 100;

  private final Vm vm;
  private final Policy policy;
  private final long stepLimit;
  private final Clock clock = new Clock();
  private final Trace trace;
  private final List<Strand> strands = new ArrayList<>();
  private final List<Schedule.Departure> departures = new ArrayList<>();
  private final AtomicInteger alive = new AtomicInteger();
  private final ParkEvent allEnded = new ParkEvent();

  private volatile @Nullable Strand running;
  private volatile boolean over;
  private @Nullable Failure failure;
  private int started;
  private long steps;
  private int stepsInSlice;
  private int idleStepsInSlice;

  Run(Vm vm, Policy policy, long stepLimit, Trace trace) {
    this.vm = vm;
    this.policy = policy;
    this.stepLimit = stepLimit;
    this.trace = trace;
  }

  Clock clock() {
    return clock;
  }

  Trace trace() {
    return trace;
  }

  List<Strand> strands() {
    return strands;
  }

  /** The strand of a thread that is running guest code; null if it is not under the scheduler. */
  @Nullable Strand strandOf(LockThread self) {
    Strand strand = running;
    return strand != null && strand.thread.equals(self) ? strand : null;
  }

  /** Runs the program's first thread, and returns when all threads have ended. */
  void conduct(JavaThread conductor, Handle thread, Consumer<JavaThread> main) {
    passTo(start(conductor, thread, main));
    allEnded.await(conductor, ParkEvent.FOREVER);
  }

  Outcome outcome(String output) {
    return new Outcome(
        Optional.ofNullable(failure), new Schedule(departures), steps, trace.lines(), output);
  }

  /** Starts a thread, which then waits for its first turn. */
  Strand start(JavaThread self, Handle object, Consumer<JavaThread> body) {
    boolean daemon = vm.call(self, vm.core().thread.method("isDaemon"), object) != 0;
    String given = vm.strings().toHost(vm.objects().get(object.oop(), "name"));
    String name = given.isEmpty() ? "unnamed-" + started : given;
    ParkEvent turn = new ParkEvent();
    JavaThread thread = vm.threads().start(object, name, born -> live(born, turn, body));
    Strand strand = new Strand(started++, name, daemon, thread, turn);
    strands.add(strand);
    alive.incrementAndGet();
    return strand;
  }

  private void live(JavaThread self, ParkEvent turn, Consumer<JavaThread> body) {
    turn.await(self, ParkEvent.FOREVER);
    int handles = self.handleMark();
    try {
      checkNotOver();
      Strand strand = Objects.requireNonNull(running);
      try {
        body.accept(self);
        vm.threads().terminate(self);
        end(strand);
      } catch (GuestThrow uncaught) {
        failWith(strand, uncaught);
      }
    } catch (Abandoned abandoned) {
      vm.locks().exitAllAbove(self, 0);
      self.top = self.stack().low();
      self.releaseHandles(handles);
      self.takePendingException();
    }
    if (self.threadObject != Oops.NULL) {
      vm.threads().terminate(self);
    }
    if (alive.decrementAndGet() == 0) {
      allEnded.signal();
    }
  }

  private void end(Strand strand) {
    trace.add(strand, () -> "ends");
    strands.remove(strand);
    if (strands.stream().allMatch(other -> other.daemon)) {
      finish(null);
      return;
    }
    Strand next = decide(strand, true);
    if (next != null) {
      passTo(next);
    }
  }

  private void failWith(Strand strand, GuestThrow uncaught) {
    JavaThread self = strand.thread;
    vm.throwables().makePending(self, uncaught);
    String type = vm.klasses().of(self.pendingException).externalName();
    String message =
        vm.strings().toHostOrNull(vm.objects().get(self.pendingException, "detailMessage"));
    trace.add(strand, () -> "dies of " + type);
    String summary =
        "uncaught " + type + (message == null ? "" : ": " + message) + " in thread " + strand.name;
    finish(new Failure(Failure.Kind.EXCEPTION, type, summary, List.of()));
    if (trace.isOn()) {
      printStackTrace(self);
    }
    self.takePendingException();
  }

  /** Not through the thread's handler, which might exit, or wait for threads that are gone. */
  private void printStackTrace(JavaThread self) {
    try {
      vm.loaders()
          .bootClass(self, "java/lang/Throwable")
          .method("printStackTrace", "()V")
          .call(self, self.takePendingException());
    } catch (GuestThrow unprintable) {
      // The summary still names the exception.
    }
  }

  /** Ends the run. The caller has the turn, and throws the result unless it is ending anyway. */
  @CanIgnoreReturnValue
  Abandoned finish(@Nullable Failure found) {
    failure = found;
    running = null;
    over = true;
    for (Strand strand : strands) {
      strand.turn.signal();
    }
    return new Abandoned();
  }

  void checkNotOver() {
    if (over) {
      throw new Abandoned();
    }
  }

  /** A place where threads may switch, before the action that {@code what} describes. */
  void step(Strand self, Step step, Supplier<String> what) {
    offerTurn(self, step, null);
    trace.addDetail(self, what);
  }

  /** Lets the policy disturb the VM and switch threads. */
  void offerTurn(Strand self, Step step, @Nullable Handle toLock) {
    if (++steps > stepLimit) {
      throw finish(
          new Failure(
              Failure.Kind.STEP_LIMIT,
              "",
              "still running after " + stepLimit + " steps",
              states()));
    }
    clock.tick(step);
    disturb(self, toLock);
    idleStepsInSlice = step == Step.PROGRESS ? 0 : idleStepsInSlice + 1;
    boolean yields =
        step == Step.YIELD || ++stepsInSlice > SLICE || idleStepsInSlice > SPINNING_SLICE;
    if (yields) {
      policy.yielded(self);
    }
    switchFrom(self, yields);
    checkNotOver();
  }

  private void disturb(Strand self, @Nullable Handle toLock) {
    Schedule.Action action = policy.disturbance(self, toLock != null);
    if (action == null) {
      return;
    }
    departures.add(new Schedule.Departure(self.number, self.decisions, action, 0));
    if (action == Schedule.Action.REVOKE) {
      trace.add(self, () -> "the VM hashes the lock, which ends any bias");
      vm.locks().identityHash(self.thread, Objects.requireNonNull(toLock));
    } else if (action == Schedule.Action.COLLECT_ALL) {
      trace.add(self, () -> "the VM collects the whole heap and deflates idle monitors");
      vm.heap().collect(self.thread);
    } else {
      trace.add(self, () -> "the VM collects the young objects");
      vm.heap().collectYoung(self.thread);
    }
  }

  /** Whether the wait or park that the thread begins may return for no reason. */
  boolean wakesSpuriously(Strand self) {
    boolean wakes = policy.wakesSpuriously(self);
    if (wakes) {
      departures.add(
          new Schedule.Departure(self.number, self.decisions, Schedule.Action.SPURIOUS, 0));
    }
    return wakes;
  }

  /** Returns when the obstacle is gone or the run is over; the caller checks which. */
  void await(Strand self, Strand.Obstacle obstacle, ThreadStatus status) {
    if (!obstacle.isOver().getAsBoolean()) {
      giveWay(self, obstacle, status);
    }
  }

  /** As {@link #await}, but others may run first even if the obstacle is gone already. */
  void giveWay(Strand self, Strand.Obstacle obstacle, ThreadStatus status) {
    trace.add(self, obstacle.description());
    self.obstacle = obstacle;
    self.thread.setStatus(status);
    if (self.deadline != Strand.NEVER) {
      policy.yielded(self);
    }
    switchFrom(self, true);
    self.obstacle = null;
    self.thread.setStatus(ThreadStatus.RUNNABLE);
  }

  boolean isDue(Strand strand) {
    return strand.deadline <= clock.now();
  }

  private void switchFrom(Strand self, boolean yields) {
    Strand next = decide(self, yields);
    if (yields || !self.equals(next)) {
      stepsInSlice = 0;
      idleStepsInSlice = 0;
    }
    if (next != null && !next.equals(self)) {
      passTo(next);
      self.turn.await(self.thread, ParkEvent.FOREVER);
    }
  }

  private void passTo(Strand next) {
    running = next;
    next.turn.signal();
  }

  /** The strand to run next; null if none ever can, which ends the run. */
  private @Nullable Strand decide(Strand self, boolean yields) {
    List<Strand> candidates = runnable();
    if (candidates.isEmpty()) {
      finish(stuck());
      return null;
    }
    Strand usual = candidates.getFirst();
    for (Strand candidate : candidates) {
      if (candidate.number > self.number || (candidate.equals(self) && !yields)) {
        usual = candidate;
        break;
      }
    }
    for (Strand strand : strands) {
      if (strand.sleeping
          && clock.canHurryTo(strand.deadline)
          && !candidates.contains(strand)
          && !strand.equals(self)) {
        candidates.add(strand);
      }
    }
    Strand next = choose(Schedule.Action.SWITCH, self, candidates, usual);
    if (next.sleeping && !next.canRun()) {
      clock.hurryTo(next.deadline);
    }
    return next;
  }

  /** Moves the clock from deadline to deadline until some strand can run. */
  private List<Strand> runnable() {
    List<Strand> runnable = new ArrayList<>();
    while (true) {
      long earliest = Strand.NEVER;
      for (Strand strand : strands) {
        if (strand.canRun()) {
          runnable.add(strand);
        } else if (!isDue(strand)) {
          earliest = Math.min(earliest, strand.deadline);
        }
      }
      if (!runnable.isEmpty() || earliest == Strand.NEVER) {
        return runnable;
      }
      clock.jumpTo(earliest);
    }
  }

  Strand choose(Schedule.Action action, Strand self, List<Strand> candidates, Strand usual) {
    Strand chosen = candidates.size() == 1 ? usual : policy.choose(action, self, candidates, usual);
    if (!chosen.equals(usual)) {
      departures.add(new Schedule.Departure(self.number, self.decisions, action, chosen.number));
    }
    self.decisions++;
    return chosen;
  }

  private Failure stuck() {
    boolean heldUp =
        strands.stream().anyMatch(s -> s.obstacle != null && s.obstacle.isHeldUp().getAsBoolean());
    return heldUp
        ? new Failure(Failure.Kind.DEADLOCK, "", "deadlock", states())
        : new Failure(
            Failure.Kind.LOST_WAKE_UP,
            "",
            "deadlock or lost wake-up: every thread waits, and none is left to wake them",
            states());
  }

  private List<String> states() {
    List<String> states = new ArrayList<>();
    for (Strand strand : trace.isOn() ? strands : List.<Strand>of()) {
      Strand.Obstacle obstacle = strand.obstacle;
      String state = obstacle == null ? "can run" : obstacle.description().get();
      states.add((strand.name + " " + state + "  " + trace.placeOf(strand)).strip());
    }
    return states;
  }
}
