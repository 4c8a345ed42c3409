package dev.mortise.stress.model;

import static dev.mortise.stress.kit.Requirements.require;

import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.Parking;
import java.util.BitSet;

/**
 * Parking with no spurious return, so that a lost wake-up is a deadlock, on a clock of its own.
 * Lincheck's model of {@code LockSupport.park} may return for no reason, which hides one.
 */
final class ModelParking implements Parking {
  /** Hidden from Lincheck. It runs fast, so that loops which watch it are short. */
  static final class Clock {
    private static final long NANOS_PER_LOOK = 10_000;
    private static final int MOST_IDLE_ROUNDS = 400;

    private long now;
    private int idleRounds;

    long look() {
      now += NANOS_PER_LOOK;
      return now;
    }

    boolean idle(long nanos) {
      now += nanos;
      return ++idleRounds < MOST_IDLE_ROUNDS;
    }
  }

  /** Hidden from Lincheck, and guarded by the monitor of the parking. */
  static final class Permits {
    private final BitSet given = new BitSet();

    void give(LockThread thread) {
      given.set(thread.index());
    }

    boolean take(LockThread thread) {
      boolean available = given.get(thread.index());
      given.clear(thread.index());
      return available;
    }
  }

  private final ModelWords.Memory memory;
  private final Clock clock = new Clock();
  private final Permits permits = new Permits();

  ModelParking(ModelWords.Memory memory) {
    this.memory = memory;
  }

  @Override
  public void park(LockThread self, long nanos) {
    self.enterBlocked();
    if (nanos == FOREVER) {
      awaitPermit(self);
    } else if (!permits.take(self)) {
      giveWay(nanos);
    }
    self.leaveBlocked();
  }

  private synchronized void awaitPermit(LockThread self) {
    try {
      while (!permits.take(self)) {
        wait();
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException("nothing interrupts a model's host threads", e);
    }
  }

  @Override
  public synchronized void unpark(LockThread thread) {
    permits.give(thread);
    notifyAll();
  }

  @Override
  public void yieldProcessor(LockThread self) {
    self.enterBlocked();
    giveWay(0);
    self.leaveBlocked();
  }

  @Override
  public void spin(int steps) {
    memory.spin();
  }

  @Override
  public void pause(int round) {
    giveWay(0);
  }

  @Override
  public long nanoTime() {
    return clock.look();
  }

  /** Lincheck has no yield, but it takes a loop of this length for one. */
  private void giveWay(long nanos) {
    require(clock.idle(nanos), "livelock: threads keep retrying, and none gets on");
    for (int round = 0; round <= ModelCheck.LONGEST_SPIN; round++) {
      memory.spin();
    }
  }
}
