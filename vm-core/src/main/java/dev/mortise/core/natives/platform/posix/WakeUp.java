package dev.mortise.core.natives.platform.posix;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.thread.JavaThread;

/** Makes another thread's system call fail with EINTR, by the signal that the JDK uses for that. */
public final class WakeUp {
  /** {@code SIGRTMAX - 2}. */
  private static final int SIGNAL = 62;

  private static final int SIGACTION_BYTES = 152;

  private WakeUp() {}

  /** The kernel's id, which unlike a {@code pthread_t} is harmless once the thread has ended. */
  public static long currentThread() {
    return C.GETTID.call();
  }

  /** Wakes a guest thread if it waits in a system call. */
  public static void send(JavaThread thread) {
    long id = thread.kernelThread;
    if (id != 0) {
      send(id);
    }
  }

  public static void send(long thread) {
    try (Scratch scratch = new Scratch()) {
      // The handler has nothing to do, so any harmless function will serve.
      long action = scratch.zeroed(SIGACTION_BYTES);
      UNSAFE.putLong(action, C.GETPID.address());
      C.SIGACTION.call(SIGNAL, action, 0);
    }
    C.TGKILL.call(C.GETPID.call(), thread, SIGNAL);
  }
}
