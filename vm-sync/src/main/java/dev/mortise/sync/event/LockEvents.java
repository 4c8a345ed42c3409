package dev.mortise.sync.event;

import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.word.Words;
import java.util.Collection;

/**
 * Sends events to the listeners. With none, {@code listener} is a constant whose methods are empty,
 * so the host JIT leaves nothing of an event in compiled code.
 */
public final class LockEvents {
  private LockEvents() {}

  /** One listener that stands for all of these. */
  public static LockListener to(Collection<? extends LockListener> listeners) {
    LockListener all = new Nobody();
    for (LockListener listener : listeners) {
      all = all instanceof Nobody ? listener : new Both(all, listener);
    }
    return all;
  }

  /** Whether a result of {@link #to} passes events on to anybody. */
  public static boolean isHeard(LockListener events) {
    return !(events instanceof Nobody);
  }

  private record Nobody() implements LockListener {}

  private record Both(LockListener first, LockListener second) implements LockListener {
    @Override
    public void starting(LockThread thread, @Oop long obj, LockOperation operation) {
      first.starting(thread, obj, operation);
      second.starting(thread, obj, operation);
    }

    @Override
    public void exited(LockThread thread, long record) {
      first.exited(thread, record);
      second.exited(thread, record);
    }

    @Override
    public void finished(LockThread thread, @Oop long obj, LockOperation operation) {
      first.finished(thread, obj, operation);
      second.finished(thread, obj, operation);
    }

    @Override
    public Parking watchParking(Parking parking) {
      return second.watchParking(first.watchParking(parking));
    }

    @Override
    public Words watchMarks(Words words) {
      return second.watchMarks(first.watchMarks(words));
    }

    @Override
    public void entered(LockThread thread, @Oop long obj) {
      first.entered(thread, obj);
      second.entered(thread, obj);
    }

    @Override
    public void contended(LockThread thread, @Oop long obj) {
      first.contended(thread, obj);
      second.contended(thread, obj);
    }

    @Override
    public void inflated(LockThread thread, @Oop long obj, InflationCause cause) {
      first.inflated(thread, obj, cause);
      second.inflated(thread, obj, cause);
    }

    @Override
    public void deflated(int monitorIndex, DeflationCause cause) {
      first.deflated(monitorIndex, cause);
      second.deflated(monitorIndex, cause);
    }

    @Override
    public void revoked(
        LockThread thread, @Oop long obj, RevocationCause cause, RevocationScope scope) {
      first.revoked(thread, obj, cause, scope);
      second.revoked(thread, obj, cause, scope);
    }
  }
}
