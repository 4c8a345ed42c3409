package dev.mortise.sync.thread;

/** Parking on the host's threads, platform or virtual. */
public record HostParking() implements Parking {
  private static final int ROUNDS_BEFORE_YIELDING = 64;

  @Override
  public void park(LockThread self, long nanos) {
    self.enterBlocked();
    self.permit.take(nanos);
    self.leaveBlocked();
  }

  @Override
  public void unpark(LockThread thread) {
    thread.permit.give();
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // only a hint: no protocol depends on it
  public void yieldProcessor(LockThread self) {
    self.enterBlocked();
    Thread.yield();
    self.leaveBlocked();
  }

  @Override
  public void spin(int steps) {
    for (int i = 0; i < steps; i++) {
      Thread.onSpinWait();
    }
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // the other thread may need this very carrier
  public void pause(int round) {
    if (round >= 0 && round < ROUNDS_BEFORE_YIELDING) {
      Thread.onSpinWait();
    } else {
      Thread.yield();
    }
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }
}
