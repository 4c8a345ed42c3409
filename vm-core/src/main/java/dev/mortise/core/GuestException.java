package dev.mortise.core;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Activation;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The host's copy of an exception that the guest threw. Its stack trace is the guest's, followed by
 * the host caller's, and its causes are copies too.
 */
public final class GuestException extends RuntimeException {
  private final String className;
  private final @Nullable String guestMessage;

  private GuestException(
      String className, @Nullable String message, @Nullable GuestException cause) {
    super(message == null ? className : className + ": " + message, cause);
    this.className = className;
    guestMessage = message;
  }

  /** The binary name of the guest exception's class. */
  public String className() {
    return className;
  }

  /** What the guest exception's {@code getMessage} returned. */
  public @Nullable String guestMessage() {
    return guestMessage;
  }

  /** Takes the exception from the guest thread that threw it. */
  static GuestException copyOf(Vm vm, JavaThread self, GuestThrow thrown) {
    vm.throwables().makePending(self, thrown);
    List<Handle> chain = new ArrayList<>();
    // An exception without a cause is its own, and causes may form a ring.
    for (long next = self.takePendingException();
        next != Oops.NULL && !contains(chain, next);
        next = vm.objects().get(next, "cause")) {
      chain.add(self.handle(next));
    }
    GuestException copy = copyOf(vm, self, chain.removeLast(), null);
    for (Handle exception : chain.reversed()) {
      copy = copyOf(vm, self, exception, copy);
    }
    return copy;
  }

  private static boolean contains(List<Handle> handles, @Oop long object) {
    return handles.stream().anyMatch(handle -> handle.oop() == object);
  }

  private static GuestException copyOf(
      Vm vm, JavaThread self, Handle exception, @Nullable GuestException cause) {
    String className = vm.klasses().of(exception.oop()).externalName();
    GuestException copy = new GuestException(className, messageOf(vm, self, exception), cause);
    long backtrace = vm.objects().get(exception.oop(), "backtrace");
    List<Activation> trace =
        backtrace == Oops.NULL ? List.of() : vm.throwables().backtraces().read(backtrace);
    copy.setStackTrace(
        trace.stream().map(GuestException::frameOf).toArray(StackTraceElement[]::new));
    return copy;
  }

  private static @Nullable String messageOf(Vm vm, JavaThread self, Handle exception) {
    Method getMessage =
        vm.core().throwable.method("getMessage").selectFor(vm.klasses().of(exception.oop()));
    try {
      return vm.strings().toHostOrNull(vm.call(self, getMessage, exception));
    } catch (GuestThrow fromGetMessage) {
      self.takePendingException();
      return vm.strings().toHostOrNull(vm.objects().get(exception.oop(), "detailMessage"));
    }
  }

  private static StackTraceElement frameOf(Activation activation) {
    Method method = activation.method();
    return new StackTraceElement(
        method.holder().externalName(),
        method.name(),
        method.holder().file().attributes().text("SourceFile"),
        method.line(activation.bci()));
  }
}
