package example.ticket;

import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.event.LockListener;
import dev.mortise.sync.thread.LockThread;
import java.util.concurrent.atomic.LongAdder;

/** Counts the inflations in this process. */
final class InflationCounter implements LockListener {
  static final LongAdder INFLATIONS = new LongAdder();

  @Override
  public void inflated(LockThread thread, long obj, InflationCause cause) {
    INFLATIONS.increment();
  }
}
