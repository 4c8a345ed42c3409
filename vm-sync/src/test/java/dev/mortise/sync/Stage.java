package dev.mortise.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Layout;
import dev.mortise.sync.locks.WaitResult;
import dev.mortise.sync.standalone.StandaloneThread;
import dev.mortise.sync.standalone.StandaloneVm;
import dev.mortise.sync.strategy.InflatingStrategy;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A VM for one test, with a main thread and others that the test can start. */
public final class Stage implements AutoCloseable {
  public final StandaloneVm vm;
  public final StandaloneThread main;
  public final InstanceKlass klass;

  public Stage(String lock) {
    this(new SyncModule(lock, true));
  }

  public Stage(com.google.inject.Module... modules) {
    this(Layout.Classic64.INSTANCE, modules);
  }

  public Stage(Layout layout, com.google.inject.Module... modules) {
    vm = new StandaloneVm(layout, modules);
    main = vm.newThread();
    klass = vm.newKlass();
  }

  /** A guest thread that runs on a host thread of its own, and then ends. */
  public record Started(StandaloneThread thread, FutureTask<Void> task) {
    public void join() {
      try {
        task.get();
      } catch (InterruptedException | ExecutionException e) {
        throw new AssertionError(e);
      }
    }

    public Started reaching(ThreadStatus status) {
      while (thread.status() != status) {
        if (task.isDone()) {
          join();
          assertThat(thread.status()).isEqualTo(status);
        }
        LockSupport.parkNanos(50_000);
      }
      return this;
    }
  }

  public Handle newObject() {
    return main.call(() -> main.newObject(klass));
  }

  public List<Handle> newObjects(int count) {
    return Stream.generate(this::newObject).limit(count).toList();
  }

  public void enter(Handle obj) {
    main.run(() -> main.enter(obj));
  }

  public void exit(Handle obj) {
    main.run(() -> main.exit(obj));
  }

  public int hash(Handle obj) {
    return main.call(() -> main.hash(obj));
  }

  public long mark(Handle obj) {
    return main.call(() -> main.mark(obj));
  }

  public int count(Handle obj) {
    return main.call(() -> main.get(obj, 0));
  }

  public void collect(boolean full) {
    main.run(() -> main.collect(full));
  }

  /** Locks and unlocks the object, and returns the mark that it had meanwhile. */
  public static long touch(StandaloneThread thread, Handle obj) {
    return thread.call(
        () -> {
          thread.enter(obj);
          long mark = thread.mark(obj);
          thread.exit(obj);
          return mark;
        });
  }

  public Started start(Consumer<StandaloneThread> code) {
    return start(Thread.ofPlatform().daemon(), code);
  }

  public Started start(Thread.Builder host, Consumer<StandaloneThread> code) {
    StandaloneThread thread = vm.newThread();
    FutureTask<Void> task =
        new FutureTask<>(
            () -> {
              try (thread) {
                thread.run(() -> code.accept(thread));
              }
            },
            null);
    host.start(task);
    return new Started(thread, task);
  }

  /** Starts a thread that waits on the object once and then reports, still holding it. */
  public Started startWaiter(Handle obj, Consumer<WaitResult> report) {
    return start(self -> self.holding(obj, () -> report.accept(self.await(obj, 0))))
        .reaching(ThreadStatus.WAITING);
  }

  public void notify(Handle obj, boolean all) {
    main.run(() -> main.holding(obj, () -> main.notify(obj, all)));
  }

  public int monitorsInUse() {
    return ((InflatingStrategy) vm.locks().strategy()).monitors().inUse();
  }

  @Override
  public void close() {
    vm.close();
  }
}
