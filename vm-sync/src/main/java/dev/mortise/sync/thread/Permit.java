package dev.mortise.sync.thread;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The permit on which a thread parks for a monitor. It is separate from the host's, which the
 * guest's own {@code LockSupport} and the safepoint code may consume.
 */
final class Permit {
  private volatile boolean available;
  private volatile @Nullable Thread sleeper;

  /** Each side writes its own field and then reads the other's, so one sees the other. */
  void take(long nanos) {
    sleeper = Thread.currentThread();
    if (!available) {
      if (nanos == 0) {
        LockSupport.park(this);
      } else {
        LockSupport.parkNanos(this, nanos);
      }
    }
    sleeper = null;
    available = false;
  }

  void give() {
    available = true;
    LockSupport.unpark(sleeper);
  }
}
