package dev.mortise.core.thread;

import dev.mortise.heap.safepoint.Mutator;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A one-bit permit that one thread waits for and any thread may grant. */
public final class ParkEvent {
  public static final long FOREVER = Long.MAX_VALUE;

  private final AtomicBoolean permit = new AtomicBoolean();
  private volatile @Nullable Thread waiter;

  public void signal() {
    if (!permit.getAndSet(true)) {
      LockSupport.unpark(waiter);
    }
  }

  public boolean tryConsume() {
    return permit.getAndSet(false);
  }

  /** Waits, counted as stopped, until the permit is granted or the time is up. */
  public void await(Mutator self, long nanos) {
    long start = System.nanoTime();
    waiter = Thread.currentThread();
    self.enterBlocked();
    for (long left = nanos;
        !tryConsume() && left > 0 && !self.safepoints().isHalted();
        left = nanos - (System.nanoTime() - start)) {
      if (nanos == FOREVER) {
        LockSupport.park(this);
      } else {
        LockSupport.parkNanos(this, left);
      }
    }
    waiter = null;
    self.leaveBlocked();
  }
}
