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
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** What the {@code java} launcher does with its first thread: boot, run main, wait, shut down. */
public final class MainThread {
  private static final int FAILED = 1;

  private final Vm vm;
  private final CompletableFuture<Boolean> booted = new CompletableFuture<>();
  private final CompletableFuture<Consumer<JavaThread>> program = new CompletableFuture<>();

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
  public boolean launch(Consumer<JavaThread> body) {
    return program.complete(body);
  }

  /** Lets the thread end without a program. */
  public void abandon() {
    program.cancel(false);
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
    self.enterBlocked();
    try {
      return program.join();
    } catch (java.util.concurrent.CancellationException abandoned) {
      throw new VmHalted();
    } finally {
      self.leaveBlocked();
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
