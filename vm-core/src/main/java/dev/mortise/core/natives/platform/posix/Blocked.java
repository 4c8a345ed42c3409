package dev.mortise.core.natives.platform.posix;

import dev.mortise.core.thread.JavaThread;
import jdk.internal.misc.Blocker;

/**
 * A stretch of host code that may wait. The thread counts as stopped, so it must not touch the
 * guest heap, and the carrier of a virtual thread is replaced meanwhile.
 */
public final class Blocked implements AutoCloseable {
  private final JavaThread self;
  private final boolean compensated;

  public Blocked(JavaThread self) {
    this.self = self;
    if (self.kernelThread == 0 || Thread.currentThread().isVirtual()) {
      self.kernelThread = WakeUp.currentThread();
    }
    self.enterBlocked();
    compensated = Blocker.begin();
  }

  @Override
  public void close() {
    Blocker.end(compensated);
    self.leaveBlocked();
  }
}
