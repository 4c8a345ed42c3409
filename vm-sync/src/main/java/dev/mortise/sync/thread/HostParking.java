package dev.mortise.sync.thread;

import java.util.concurrent.locks.LockSupport;

/** Parking on the host's threads, platform or virtual. */
public record HostParking() implements Parking {
  private static final int ROUNDS_BEFORE_YIELDING = 64;
  private static final int ROUNDS_BEFORE_SLEEPING = 80;
  private static final long NAP_NANOS = 20_000;

  @Override
  public void park(LockThread self, long nanos) {
    self.parks++;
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
    if (round < ROUNDS_BEFORE_YIELDING) {
      Thread.onSpinWait();
    } else if (round < ROUNDS_BEFORE_SLEEPING) {
      Thread.yield();
    } else {
      // Virtual threads that only yield can keep every carrier to themselves for ever.
      LockSupport.parkNanos(NAP_NANOS);
    }
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }
}
