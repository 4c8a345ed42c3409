package dev.mortise.sync.event;

import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.thread.LockThread;
import java.util.concurrent.atomic.LongAdder;

/** Counts events. It hears none unless the VM was built with counting on. */
public final class LockCounter implements LockListener {
  private final LongAdder acquisitions = new LongAdder();
  private final LongAdder contended = new LongAdder();
  private final LongAdder inflations = new LongAdder();
  private final LongAdder revocations = new LongAdder();

  public LockCounts counts() {
    return new LockCounts(acquisitions.sum(), contended.sum(), inflations.sum(), revocations.sum());
  }

  @Override
  public void entered(LockThread thread, @Oop long obj) {
    acquisitions.increment();
  }

  @Override
  public void contended(LockThread thread, @Oop long obj) {
    contended.increment();
  }

  @Override
  public void inflated(LockThread thread, @Oop long obj, InflationCause cause) {
    inflations.increment();
  }

  @Override
  public void revoked(
      LockThread thread, @Oop long obj, RevocationCause cause, RevocationScope scope) {
    revocations.increment();
  }
}
