package dev.mortise.core.natives.platform.system;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.runtime.Vm;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import jdk.internal.misc.Signal;

/**
 * {@code Signal}. A VM that has the process's standard streams also takes the signals that its
 * guest handles, until it is closed. Any other gets only those that its guest raises.
 */
public final class SignalNatives implements AutoCloseable {
  private static final long REFUSED = -1;
  private static final long DEFAULT = 0;
  private static final long IGNORE = 1;
  private static final long GUEST_HANDLER = 2;

  private final Vm vm;
  private final boolean ownsProcess;
  private final Map<Integer, Signal> signals = new HashMap<>();
  private final Map<Integer, Long> dispositions = new HashMap<>();
  private final Map<Signal, Signal.Handler> hostHandlers = new HashMap<>();

  public SignalNatives(Vm vm) {
    this.vm = vm;
    ownsProcess = vm.part(Descriptors.class).hasProcessStreams();
  }

  @Native
  public synchronized int findSignal0(String name) {
    try {
      Signal signal = new Signal(name);
      signals.put(signal.getNumber(), signal);
      return signal.getNumber();
    } catch (IllegalArgumentException unknown) {
      return -1;
    }
  }

  /** Gives the previous disposition. */
  @Native
  public synchronized long handle0(int number, long disposition) {
    Signal signal = Objects.requireNonNull(signals.get(number));
    long before = dispositions.getOrDefault(number, DEFAULT);
    if (ownsProcess) {
      try {
        Signal.Handler replaced = Signal.handle(signal, hostHandler(disposition));
        hostHandlers.putIfAbsent(signal, replaced);
        before = Signal.Handler.SIG_IGN.equals(replaced) ? IGNORE : before;
      } catch (IllegalArgumentException usedByHost) {
        return REFUSED;
      }
    }
    dispositions.put(number, disposition);
    return before;
  }

  private Signal.Handler hostHandler(long disposition) {
    if (disposition != GUEST_HANDLER) {
      return disposition == IGNORE ? Signal.Handler.SIG_IGN : Signal.Handler.SIG_DFL;
    }
    return new Signal.Handler() {
      @Override
      public void handle(Signal signal) {
        raise0(signal.getNumber());
      }
    };
  }

  /** The guest raises only signals that it handles, so the kernel need not hear of them. */
  @Native
  public void raise0(int number) {
    AttachedThread.start(
        vm,
        "Signal Dispatcher",
        self ->
            vm.bootClass(self, "jdk/internal/misc/Signal").method("dispatch").call(self, number));
  }

  @Override
  public synchronized void close() {
    for (Map.Entry<Signal, Signal.Handler> entry : hostHandlers.entrySet()) {
      Signal.handle(entry.getKey(), entry.getValue());
    }
  }
}
