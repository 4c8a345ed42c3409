package dev.mortise.core.boot;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Activation;
import dev.mortise.core.options.Program;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.VmConfigurationException;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.VmHalted;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the {@code java} launcher does with its first thread: boot, run main, wait, shut down. */
public final class MainThread {
  private static final int FAILED = 1;

  private final Vm vm;
  private final CompletableFuture<Boolean> booted = new CompletableFuture<>();

  // What the host has asked for, under this object's lock. Errands come before the program.
  private final Queue<Consumer<JavaThread>> errands = new ArrayDeque<>();
  private @Nullable Consumer<JavaThread> program;

  /** Starts the boot. */
  public MainThread(Vm vm) {
    this.vm = vm;
    vm.threads().startInternal("main", this::live);
  }

  /** Completes when the class library is up, unless the VM halts first. */
  public CompletableFuture<Boolean> booted() {
    return booted;
  }

  /** Runs the program once the boot is over; false if the VM has had one. */
  public boolean launch(Program toRun) {
    return launch(self -> MainMethod.load(vm, self, toRun).call(self));
  }

  /** Likewise, with VM code in the place of a main method. */
  public synchronized boolean launch(Consumer<JavaThread> body) {
    if (program != null) {
      return false;
    }
    program = body;
    notifyAll();
    return true;
  }

  /** Runs VM code on this thread once the boot is over; false if it has been given its program. */
  public synchronized boolean submit(Consumer<JavaThread> errand) {
    if (program != null) {
      return false;
    }
    errands.add(errand);
    notifyAll();
    return true;
  }

  private void live(JavaThread self) {
    Bootstrap bootstrap = new Bootstrap(vm, self);
    Handle mainGroup;
    try {
      mainGroup = bootstrap.run();
    } catch (GuestThrow failure) {
      throw new VmConfigurationException(
          "the class library failed to start: " + describe(self, failure));
    }
    booted.complete(true);
    int exitCode = 0;
    try {
      awaitProgram(self).accept(self);
    } catch (GuestThrow uncaught) {
      vm.threads().dispatchUncaught(self, uncaught);
      exitCode = FAILED;
    }
    vm.threads().terminate(self);
    try {
      bootstrap.becomeThread(mainGroup, "DestroyJavaVM");
    } catch (GuestThrow heapIsFull) {
      self.takePendingException();
    }
    vm.threads().awaitNonDaemons(self);
    try {
      vm.bootClass(self, "java/lang/Shutdown").method("shutdown").call(self);
    } catch (GuestThrow heapIsFull) {
      self.takePendingException();
    }
    throw vm.threads().halt(exitCode);
  }

  private Consumer<JavaThread> awaitProgram(JavaThread self) {
    while (true) {
      Consumer<JavaThread> errand;
      Consumer<JavaThread> toRun;
      self.enterBlocked();
      try {
        synchronized (this) {
          while (errands.isEmpty() && program == null) {
            wait();
          }
          errand = errands.poll();
          toRun = program;
        }
      } catch (InterruptedException vmIsClosing) {
        throw new VmHalted();
      } finally {
        self.leaveBlocked();
      }
      if (errand == null) {
        return Objects.requireNonNull(toRun);
      }
      errand.accept(self);
    }
  }

  /** Names an exception and its causes without guest code, which may be what does not work. */
  private String describe(JavaThread self, GuestThrow failure) {
    vm.throwables().makePending(self, failure);
    StringBuilder text = new StringBuilder();
    long previous = Oops.NULL;
    for (long error = self.takePendingException();
        error != Oops.NULL && error != previous;
        error = vm.objects().get(error, "cause")) {
      String message = vm.strings().toHostOrNull(vm.objects().get(error, "detailMessage"));
      text.append(text.isEmpty() ? "" : ", caused by ")
          .append(vm.klasses().of(error).externalName())
          .append(message == null ? "" : ": " + message);
      long backtrace = vm.objects().get(error, "backtrace");
      List<Activation> trace =
          backtrace == Oops.NULL ? List.of() : vm.throwables().backtraces().read(backtrace);
      text.append(trace.isEmpty() ? "" : " at " + trace.getFirst());
      previous = error;
    }
    return text.toString();
  }
}
