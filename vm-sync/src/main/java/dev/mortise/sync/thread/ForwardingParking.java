package dev.mortise.sync.thread;

/** Passes every call on, for a subclass to change a few. */
public abstract class ForwardingParking implements Parking {
  private final Parking next;

  protected ForwardingParking(Parking next) {
    this.next = next;
  }

  @Override
  public void park(LockThread self, long nanos) {
    next.park(self, nanos);
  }

  @Override
  public void unpark(LockThread thread) {
    next.unpark(thread);
  }

  @Override
  public void yieldProcessor(LockThread self) {
    next.yieldProcessor(self);
  }

  @Override
  public void spin(int steps) {
    next.spin(steps);
  }

  @Override
  public void pause(int round) {
    next.pause(round);
  }

  @Override
  public long nanoTime() {
    return next.nanoTime();
  }
}
