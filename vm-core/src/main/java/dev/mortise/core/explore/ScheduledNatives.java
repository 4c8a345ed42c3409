package dev.mortise.core.explore;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.NativeLibrary;
import dev.mortise.core.natives.lang.ThreadNatives;
import dev.mortise.core.natives.misc.UnsafeNatives;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The natives that start, delay or end a thread, or tell the time. They hide the usual ones. */
public record ScheduledNatives(Vm vm, Scheduler scheduler) {
  /** The same on every machine, since pools and tables size themselves by it. */
  private static final int PROCESSORS = 4;

  public ScheduledNatives(Vm vm) {
    this(vm, vm.part(Scheduler.class));
  }

  static NativeLibrary library() {
    return () ->
        Stream.of(
                "java/lang/Thread",
                "java/lang/System",
                "java/lang/Runtime",
                "jdk/internal/misc/Unsafe",
                "jdk/internal/misc/VM")
            .collect(Collectors.toMap(name -> name, _ -> ScheduledNatives.class));
  }

  /** The class library's own service threads outlive a schedule, and run freely. */
  @Native
  public void start0(JavaThread self, Handle thread) {
    Strand strand = scheduler.strandOf(self);
    Klass type = vm.klasses().of(thread.oop());
    if (strand == null || type.name().equals("jdk/internal/misc/InnocuousThread")) {
      vm.part(ThreadNatives.class).start0(self, thread);
      return;
    }
    scheduler.state().starting(type);
    Run run = scheduler.run();
    Strand started = run.start(self, thread, vm.threads()::callRun);
    run.trace().add(strand, () -> "starts " + started.name);
    run.offerTurn(strand, Step.PROGRESS, null);
  }

  @Native
  public void yield0(JavaThread self) {
    Strand strand = scheduler.strandOf(self);
    if (strand == null) {
      ThreadNatives.yield0(self);
    } else {
      scheduler.run().step(strand, Step.YIELD, () -> "yields");
    }
  }

  @Native
  public void sleepNanos0(JavaThread self, long nanos) {
    Strand strand = scheduler.strandOf(self);
    if (strand == null) {
      ThreadNatives.sleepNanos0(self, nanos);
      return;
    }
    scheduler.run().offerTurn(strand, nanos == 0 ? Step.YIELD : Step.PROGRESS, null);
    strand.sleeping = true;
    pause(
        strand,
        nanos,
        ThreadStatus.SLEEPING,
        () -> false,
        () -> "sleeps for " + TimeUnit.NANOSECONDS.toMillis(nanos) + " ms");
    strand.sleeping = false;
    if (self.isInterrupted()) {
      self.clearInterrupt();
      throw GuestThrow.interrupted("sleep interrupted");
    }
  }

  @Native
  public void park(JavaThread self, boolean absolute, long time) {
    Strand strand = scheduler.strandOf(self);
    if (strand == null) {
      vm.part(UnsafeNatives.class).park(self, absolute, time);
      return;
    }
    Run run = scheduler.run();
    run.offerTurn(strand, Step.READ, null);
    if (!hasPermit(strand)
        && scheduler.countingStrandOf(self) != null
        && run.wakesSpuriously(strand)) {
      run.trace().add(strand, () -> "parks, and wakes for no reason");
      return;
    }
    boolean timed = absolute || time != 0;
    long nanos =
        absolute
            ? TimeUnit.MILLISECONDS.toNanos(Math.max(0, time)) - run.clock().epochNanos()
            : time;
    pause(
        strand,
        timed ? Math.max(0, nanos) : Strand.NEVER,
        timed ? ThreadStatus.TIMED_PARKED : ThreadStatus.PARKED,
        () -> hasPermit(strand),
        () -> {
          long blocker = vm.objects().get(self.threadObject, "parkBlocker");
          return "parks" + (blocker == Oops.NULL ? "" : " for " + run.trace().nameOf(blocker));
        });
    strand.permit = false;
  }

  /** {@code unpark} and {@code interrupt} work as ever, and their permit is picked up here. */
  private static boolean hasPermit(Strand strand) {
    strand.permit |= strand.thread.parkPermit().tryConsume();
    return strand.permit;
  }

  private void pause(
      Strand strand,
      long nanos,
      ThreadStatus status,
      BooleanSupplier woken,
      Supplier<String> what) {
    Run run = scheduler.run();
    strand.deadline = run.clock().after(nanos);
    run.await(
        strand,
        new Strand.Obstacle(
            () -> woken.getAsBoolean() || strand.thread.isInterrupted() || run.isDue(strand),
            () -> false,
            what),
        status);
    run.checkNotOver();
    strand.deadline = Strand.NEVER;
  }

  /** Ends the schedule and not the VM, so shutdown hooks do not run. */
  @Native(
      value = {"exit", "halt"},
      intrinsic = true)
  @SuppressWarnings("DoNotCallSuggester") // The guest calls it.
  public void exitRuntime(JavaThread self, @Oop long runtime, int status) {
    Strand strand = scheduler.strandOf(self);
    if (strand == null) {
      throw vm.threads().halt(status);
    }
    Run run = scheduler.run();
    run.step(strand, Step.PROGRESS, () -> "exits with code " + status);
    throw run.finish(
        status == 0
            ? null
            : new Failure(
                Failure.Kind.EXIT,
                "" + status,
                "exit with code " + status + " in thread " + strand.name,
                List.of()));
  }

  @Native
  public long nanoTime(JavaThread self) {
    return read(self).now();
  }

  @Native
  public long currentTimeMillis(JavaThread self) {
    return TimeUnit.NANOSECONDS.toMillis(read(self).epochNanos());
  }

  @Native
  public long getNanoTimeAdjustment(JavaThread self, long offsetSeconds) {
    return read(self).epochNanos() - TimeUnit.SECONDS.toNanos(offsetSeconds);
  }

  /** A step, so that time passes for a loop that only watches the clock. */
  private Clock read(JavaThread self) {
    Strand strand = scheduler.countingStrandOf(self);
    if (strand != null) {
      scheduler.run().step(strand, Step.READ, () -> "reads the clock");
    }
    return scheduler.run().clock();
  }

  @Native(leaf = true)
  public static int availableProcessors() {
    return PROCESSORS;
  }
}
