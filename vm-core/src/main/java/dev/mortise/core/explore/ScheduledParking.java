package dev.mortise.core.explore;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.event.LockListener;
import dev.mortise.sync.strategy.LockStrategy;
import dev.mortise.sync.thread.ForwardingParking;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.Parking;
import java.util.concurrent.TimeUnit;

/**
 * Lets a thread give up its turn from inside a strategy's wait, once that has released the lock.
 */
final class ScheduledParking implements LockListener {
  private static final long TIME_OUT = TimeUnit.DAYS.toNanos(1);

  private static final class Wait {
    final Runnable meanwhile;
    boolean over;

    Wait(Runnable meanwhile) {
      this.meanwhile = meanwhile;
    }
  }

  @SuppressWarnings("ThreadLocalUsage") // Each VM has its own.
  private final ThreadLocal<Wait> waits = new ThreadLocal<>();

  /** Waits by the strategy, with {@code meanwhile} in the place of its sleep. */
  void waitThrough(LockStrategy strategy, LockThread self, Handle obj, Runnable meanwhile) {
    waits.set(new Wait(meanwhile));
    try {
      strategy.await(self, obj, TIME_OUT);
    } finally {
      waits.remove();
    }
  }

  @Override
  public Parking watchParking(Parking host) {
    return new ForwardingParking(host) {
      @Override
      public void park(LockThread self, long nanos) {
        Wait wait = waits.get();
        if (wait != null && !wait.over && self.waitingOn() != Oops.NULL) {
          wait.meanwhile.run();
          wait.over = true;
        } else {
          host.park(self, nanos);
        }
      }

      @Override
      public long nanoTime() {
        Wait wait = waits.get();
        return host.nanoTime() + (wait != null && wait.over ? TIME_OUT : 0);
      }
    };
  }
}
