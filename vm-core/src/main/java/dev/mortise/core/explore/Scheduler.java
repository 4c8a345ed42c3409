package dev.mortise.core.explore;

import dev.mortise.core.interpreter.Interpreter;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The part of an exploring VM through which its plug-ins find the run in progress. */
public final class Scheduler {
  private final Vm vm;
  private final Scope scope = new Scope();
  private final FreshState state;
  private volatile Run run;

  public Scheduler(Vm vm) {
    this.vm = vm;
    state = new FreshState(vm);
    run = new Run(vm, new ReplayPolicy(new Schedule(List.of())), 0, new Trace(vm, false));
  }

  /** Called before any guest code runs. */
  void install() {
    Interpreter interpreter = vm.part(Interpreter.class);
    interpreter.setProbes(new AccessProbes(vm, this));
    interpreter.setTiering(state);
    vm.initializer().beforeClaim(this::beforeInitializing);
  }

  Run run() {
    return run;
  }

  FreshState state() {
    return state;
  }

  void begin(Run next) {
    run = next;
  }

  @Nullable Strand strandOf(LockThread self) {
    return run.strandOf(self);
  }

  /** As {@link #strandOf}, but null also where steps do not count. The thread must be anchored. */
  @Nullable Strand countingStrandOf(LockThread self) {
    Strand strand = run.strandOf(self);
    return strand != null && scope.counts(strand.thread) ? strand : null;
  }

  private void beforeInitializing(JavaThread self, JavaClass type) {
    state.initializing(type);
    Strand strand = strandOf(self);
    if (strand == null || self.equals(vm.initializer().initializerOf(type))) {
      return;
    }
    Run current = run;
    String name = Trace.shortName(type.name());
    if (state.isRenewed(type)) {
      current.step(strand, Step.PROGRESS, () -> "needs class " + name + " initialised");
    }
    current.await(
        strand,
        new Strand.Obstacle(
            () -> initializerOf(type) == null,
            () -> true,
            () ->
                "waits while "
                    + Objects.requireNonNull(initializerOf(type)).name
                    + " initialises class "
                    + name),
        ThreadStatus.RUNNABLE);
    current.checkNotOver();
  }

  private @Nullable Strand initializerOf(JavaClass type) {
    JavaThread initializer = vm.initializer().initializerOf(type);
    return run.strands().stream()
        .filter(strand -> strand.thread.equals(initializer))
        .findAny()
        .orElse(null);
  }
}
