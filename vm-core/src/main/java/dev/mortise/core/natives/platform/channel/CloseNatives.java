package dev.mortise.core.natives.platform.channel;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.WakeUp;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;

/**
 * {@code UnixDispatcher} and {@code NativeThread}: closing a channel in which threads wait.
 *
 * <p>The guest first puts a dead socket in the descriptor's place, so that no new call can wait and
 * the number is not reused too early. Then it signals the threads that already wait.
 */
public final class CloseNatives {
  private final Descriptors descriptors;
  private int deadSocket = Descriptors.CLOSED;

  public CloseNatives(Vm vm) {
    descriptors = vm.part(Descriptors.class);
  }

  /** Both classes prepare what is made here on first use. */
  @Native
  public void init() {}

  @Native
  public void close0(JavaThread self, @Oop long descriptor) {
    Errno.checkIo(descriptors.close(self, descriptors.of(descriptor)));
  }

  @Native
  public void preClose0(JavaThread self, @Oop long descriptor) {
    int fd = descriptors.forKernel(descriptor);
    Errno.checkIo(C.DUP2.restart(self, deadSocket(), fd));
  }

  private synchronized int deadSocket() {
    if (deadSocket == Descriptors.CLOSED) {
      int[] ends = descriptors.socketPair();
      descriptors.disown(ends[1]);
      C.CLOSE.call(ends[1]);
      deadSocket = ends[0];
    }
    return deadSocket;
  }

  @Native
  public boolean supportPendingSignals0() {
    return false;
  }

  @Native
  public long current0() {
    return WakeUp.currentThread();
  }

  @Native
  public void signal0(long thread) {
    WakeUp.send(thread);
  }
}
