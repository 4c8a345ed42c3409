package dev.mortise.stress.contract;

import dev.mortise.sync.thread.ForwardingParking;
import dev.mortise.sync.thread.HostParking;
import dev.mortise.sync.thread.LockThread;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Parking that knows exactly who sleeps with nothing to wake it, so a hang is seen at once. */
final class WatchedParking extends ForwardingParking {
  private final Set<LockThread> permits = new HashSet<>();
  private final Set<LockThread> sleepers = new HashSet<>();

  WatchedParking() {
    super(new HostParking());
  }

  synchronized boolean allSleep(Collection<? extends LockThread> threads) {
    return sleepers.containsAll(threads);
  }

  synchronized boolean allSleep(LockThread one, Collection<? extends LockThread> others) {
    return sleepers.contains(one) && allSleep(others);
  }

  @Override
  public void park(LockThread self, long nanos) {
    self.enterBlocked();
    takePermit(self, nanos);
    self.leaveBlocked();
  }

  private synchronized void takePermit(LockThread self, long nanos) {
    long start = System.nanoTime();
    try {
      while (!permits.remove(self)) {
        long left = nanos - (System.nanoTime() - start);
        if (nanos == FOREVER) {
          sleepers.add(self);
          wait();
        } else if (left > 0) {
          TimeUnit.NANOSECONDS.timedWait(this, left);
        } else {
          return;
        }
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException("nothing interrupts a contract's host threads", e);
    }
  }

  @Override
  public synchronized void unpark(LockThread thread) {
    permits.add(thread);
    sleepers.remove(thread);
    notifyAll();
  }
}
