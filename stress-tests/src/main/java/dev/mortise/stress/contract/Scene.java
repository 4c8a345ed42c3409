package dev.mortise.stress.contract;

import static dev.mortise.stress.kit.Requirements.require;

import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.stress.kit.Subject;
import dev.mortise.sync.locks.WaitResult;
import dev.mortise.sync.standalone.StandaloneThread;
import dev.mortise.sync.standalone.StandaloneVm;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.thread.ThreadStatus;
import dev.mortise.sync.word.Words;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A fresh VM and one object, for a script that runs as the guest thread {@link #main}. */
final class Scene {
  static final int IDLE_MONITOR_LIMIT = 8;
  private static final long GLANCE_NANOS = 100_000;
  private static final String HANG = "hang: every thread is asleep, and nothing will wake one";

  final StandaloneVm vm;
  final StandaloneThread main;
  final Handle obj;
  final Preemption preemption;

  private final WatchedParking parking = new WatchedParking();
  private final InstanceKlass klass;
  private final List<StandaloneThread> others = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Void> end = new CompletableFuture<>();

  /** The step is that at which a victim is held, if the script has one. */
  Scene(Subject subject, int step) {
    preemption = new Preemption(step);
    vm =
        subject.newVm(
            IDLE_MONITOR_LIMIT,
            binder -> {
              binder.bind(Parking.class).toInstance(parking);
              binder.bind(Words.class).toInstance(preemption);
            });
    klass = vm.newKlass();
    main = vm.newThread();
    obj = main.call(this::newObject);
  }

  /** Plays the script, and then shows that the lock is free. Returns the first fault, if any. */
  Optional<Throwable> play(Consumer<Scene> script) {
    Runnable whole =
        () -> {
          script.accept(this);
          await(others::isEmpty);
          join(startEntrant());
        };
    onHostThread(() -> main.run(whole), () -> end.complete(null));
    while (!end.isDone()) {
      LockSupport.parkNanos(2 * GLANCE_NANOS);
      if (parking.allSleep(main, others)) {
        end.completeExceptionally(new AssertionError(HANG));
      }
    }
    return end.isCompletedExceptionally() ? Optional.of(end.exceptionNow()) : Optional.empty();
  }

  Handle newObject() {
    return main.newObject(klass);
  }

  /** Starts a guest thread, which ends after this code. */
  StandaloneThread start(Consumer<StandaloneThread> code) {
    StandaloneThread thread = vm.newThread();
    others.add(thread);
    onHostThread(
        () -> {
          thread.run(() -> code.accept(thread));
          thread.close();
        },
        () -> others.remove(thread));
    return thread;
  }

  /** Starts a thread, and returns once it is held at this scene's step or has fewer steps. */
  StandaloneThread startVictim(Consumer<StandaloneThread> code) {
    StandaloneThread victim = start(self -> preemption.playVictim(() -> code.accept(self)));
    whileBlocked(preemption::awaitHold);
    return victim;
  }

  /** Returns once the victim has ended or blocked. */
  void resumeVictim() {
    whileBlocked(preemption::resume);
  }

  private void whileBlocked(Runnable wait) {
    main.enterBlocked();
    wait.run();
    main.leaveBlocked();
  }

  /** Starts a thread that locks the object and adds one to its {@link #count}. */
  StandaloneThread startEntrant() {
    return start(self -> self.holding(obj, () -> self.increment(obj)));
  }

  /** Starts an entrant that must block, and returns once it has. */
  StandaloneThread startBlockedEntrant() {
    StandaloneThread entrant = startEntrant();
    reach(entrant, ThreadStatus.BLOCKED);
    return entrant;
  }

  /** Starts a thread whose wait must end in this way, and returns once it waits. */
  StandaloneThread startWaiter(WaitResult expected) {
    StandaloneThread waiter =
        start(
            self ->
                self.holding(
                    obj,
                    () -> {
                      WaitResult result = self.await(obj, Parking.FOREVER);
                      require(result == expected, "a wait " + result + ", not " + expected);
                      self.increment(obj);
                    }));
    reach(waiter, ThreadStatus.WAITING);
    return waiter;
  }

  int count() {
    return main.get(obj, 0);
  }

  void notify(boolean all) {
    main.holding(obj, () -> main.notify(obj, all));
  }

  void inflate(Handle target) {
    main.holding(target, () -> main.await(target, 1));
  }

  void reach(StandaloneThread thread, ThreadStatus status) {
    await(() -> thread.status() == status || !others.contains(thread));
    require(thread.status() == status, "a thread went on where it had to be " + status);
  }

  void join(StandaloneThread thread) {
    await(() -> !others.contains(thread));
  }

  /** Gives the other threads time to do what they must not do. */
  void settle() {
    long start = System.nanoTime();
    await(() -> parking.allSleep(others) || System.nanoTime() - start > 100 * GLANCE_NANOS);
  }

  /** Waits as a stopped thread, and fails if no thread is left that could bring this about. */
  void await(BooleanSupplier condition) {
    main.enterBlocked();
    while (true) {
      boolean quiet = parking.allSleep(others);
      if (condition.getAsBoolean()) {
        break;
      }
      require(!quiet, HANG);
      LockSupport.parkNanos(GLANCE_NANOS);
    }
    main.leaveBlocked();
  }

  private void onHostThread(Runnable code, Runnable afterwards) {
    Thread.ofPlatform()
        .daemon()
        .uncaughtExceptionHandler((_, fault) -> end.completeExceptionally(fault))
        .start(
            () -> {
              code.run();
              afterwards.run();
            });
  }
}
