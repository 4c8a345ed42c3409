package dev.mortise.cli.dump;

import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.memory.Libc;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Prints a thread dump on SIGQUIT.
 *
 * <p>The host JVM keeps that signal from Java code, and Java code cannot run in a C signal handler.
 * So the handler is the C library's {@code sigignore}, which, called with the signal's number, does
 * one harmless and visible thing: it sets the signal to be ignored. A few times a second this
 * thread puts the handler back, and learns from what it replaces whether a signal came.
 */
public final class QuitSignal extends Thread {
  private static final int SIGQUIT = 3;
  private static final long SIG_IGN = 1;
  private static final long POLL_MILLIS = 200;

  private final Vm vm;

  public QuitSignal(Vm vm) {
    super("SIGQUIT watcher");
    this.vm = vm;
    setDaemon(true);
  }

  @Override
  public void run() {
    long signal = Libc.symbol("signal");
    long handler = Libc.symbol("sigignore");
    Libc.call(signal, SIGQUIT, handler);
    while (!vm.safepoints().isHalted()) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
      if (Libc.call(signal, SIGQUIT, handler) == SIG_IGN) {
        vm.threads().startInternal("Thread dump", this::dump);
      }
    }
  }

  /** To standard output, as HotSpot does; but only once the world goes on, since that may block. */
  private void dump(JavaThread self) {
    StringBuilder text = new StringBuilder();
    vm.safepoints().stopTheWorld(self, () -> text.append(new ThreadDump(vm).all()));
    self.enterBlocked();
    System.out.print(text);
    System.out.flush();
    self.leaveBlocked();
  }
}
