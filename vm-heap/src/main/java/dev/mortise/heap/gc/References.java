package dev.mortise.heap.gc;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.Mutator;
import java.util.concurrent.TimeUnit;

/** Where the collector meets {@code java.lang.ref}: the pending list and the soft clock. */
public final class References {
  private final ObjectModel model;
  private final Handle pending = new Handle(Oops.NULL);
  private final Handle softClockHolder = new Handle(Oops.NULL);
  private final long startNanos = System.nanoTime();
  private int softClockOffset;
  private volatile long softClock;
  private volatile boolean hasPending;
  private boolean closed;

  References(ObjectModel model) {
    this.model = model;
  }

  public boolean hasPending() {
    return hasPending;
  }

  /** Takes the references that wait to be enqueued, as a list through {@code discovered}. */
  @Oop
  public synchronized long takePending() {
    long head = pending.oop;
    pending.set(Oops.NULL);
    hasPending = false;
    return head;
  }

  /** Blocks until a reference is pending, or an interrupt follows a halt. Objects may move. */
  public void awaitPending(Mutator self) {
    self.enterBlocked();
    boolean interrupted = false;
    synchronized (this) {
      while (!hasPending && !closed && !self.safepoints().isHalted()) {
        try {
          wait();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    self.leaveBlocked();
  }

  /** The time of the last collection, in milliseconds since the heap was made. */
  public long softClock() {
    return softClock;
  }

  /** Names the field {@code SoftReference.clock}, which is kept equal to {@link #softClock}. */
  public void setSoftClock(Handle mirror, int offset) {
    softClockOffset = offset;
    softClockHolder.set(mirror.oop);
    model.putLong(mirror.oop, offset, softClock);
  }

  void addPending(@Oop long reference, GuestOffsets offsets) {
    model.putRef(reference, offsets.discovered(), pending.oop);
    pending.set(reference);
  }

  void visitRoots(OopVisitor visitor) {
    pending.visit(visitor);
    softClockHolder.visit(visitor);
  }

  synchronized void afterCollection() {
    softClock = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    if (softClockHolder.oop != Oops.NULL) {
      model.putLong(softClockHolder.oop, softClockOffset, softClock);
    }
    if (pending.oop != Oops.NULL) {
      hasPending = true;
      notifyAll();
    }
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }
}
