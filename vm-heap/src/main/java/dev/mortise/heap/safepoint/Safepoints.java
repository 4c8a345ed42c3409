package dev.mortise.heap.safepoint;

import dev.mortise.heap.oop.OopVisitor;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs an operation while one other thread (a handshake) or all of them (a safepoint) are stopped.
 * Operations take turns, and the requester runs its own, so none overlaps a collection.
 *
 * <pre>
 *   requester                          mutator
 *   R1 arm the poll word               M1 blocked = false
 *   R2 wait until it reads blocked     M2 poll word armed? blocked = true, wait, go to M1
 *   R3 run the operation, disarm
 * </pre>
 *
 * <p>Both words are volatile, so either R2 sees M1 or M2 sees R1, and a mutator touches nothing
 * between M1 and M2. The same two words order the operation's accesses with the mutator's. Waiting
 * is done on host monitors, which leave the thread's park permit and interrupt status to the guest.
 */
@SuppressWarnings("ReferenceEquality")
public final class Safepoints {
  private static final int SPINS_BEFORE_WAITING = 500;

  private final Set<Mutator> mutators = new LinkedHashSet<>();

  /** Held from before R1 until after R3. A requester waits for it blocked. */
  private final Object turn = new Object();

  /** Held while the operation itself runs, so that no thread detaches under it. */
  private final Object running = new Object();

  /** Requesters wait here for mutators. */
  private final Object arrivals = new Object();

  /** Mutators wait here for the operation to end. */
  private final Object releases = new Object();

  private volatile boolean worldStopping;
  private volatile @Nullable Mutator requester;
  private volatile @Nullable Mutator handshakeTarget;
  private volatile @Nullable Thread haltingThread;
  private volatile int waitingMutators;

  /** Adds a mutator, which starts blocked. Any thread may call this. */
  public void attach(Mutator mutator) {
    synchronized (mutators) {
      mutator.attached = true;
      mutators.add(mutator);
    }
    mutator.refreshPollWord();
  }

  /** Removes a mutator. On return it is blocked, and no operation looks at it any more. */
  public void detach(Mutator mutator) {
    synchronized (running) {
      synchronized (mutators) {
        mutator.attached = false;
        mutators.remove(mutator);
      }
    }
    mutator.tlabTop = 0;
    mutator.tlabEnd = 0;
    mutator.enterBlocked();
  }

  /** Returns a snapshot of the attached mutators, oldest first. */
  public List<Mutator> mutators() {
    synchronized (mutators) {
      return List.copyOf(mutators);
    }
  }

  /** Offers the roots of every mutator. The world is stopped. */
  public void visitRoots(OopVisitor visitor) {
    for (Mutator mutator : mutators()) {
      mutator.visitRoots(visitor);
    }
  }

  /** Whether the calling thread is inside a safepoint or handshake operation. */
  public boolean isInOperation() {
    return Thread.holdsLock(turn);
  }

  /** Runs the operation while every other mutator is stopped. Objects may move before it starts. */
  public void stopTheWorld(Mutator self, Runnable operation) {
    if (!isInOperation()) {
      takeTurn(self, null, operation);
    } else if (worldStopping) {
      operation.run();
    } else {
      throw new IllegalStateException("A handshake may not stop the world");
    }
  }

  /**
   * Runs the operation while the target is stopped. Objects may move before it starts.
   *
   * @return false, with nothing run, if the target has detached
   */
  public boolean handshake(Mutator self, Mutator target, Runnable operation) {
    boolean nested = isInOperation();
    if (target == self || (nested && (worldStopping || target == handshakeTarget))) {
      if (!target.attached) {
        return false;
      }
      operation.run();
      return true;
    }
    if (nested) {
      throw new IllegalStateException("A handshake may not stop a second thread");
    }
    return takeTurn(self, target, operation);
  }

  private boolean takeTurn(Mutator self, @Nullable Mutator target, Runnable operation) {
    boolean wasBlocked = self.blocked;
    self.enterBlocked();
    synchronized (turn) {
      letReleasedMutatorsRun();
      self.leaveBlocked();
      requester = self;
      handshakeTarget = target;
      worldStopping = target == null;
      try {
        return stopAndRun(self, target, operation);
      } finally {
        worldStopping = false;
        handshakeTarget = null;
        requester = null;
        refreshPollWords(target);
        wakeAll(releases);
        if (wasBlocked) {
          self.enterBlocked();
        }
      }
    }
  }

  private boolean stopAndRun(Mutator self, @Nullable Mutator target, Runnable operation) {
    for (Mutator mutator : refreshPollWords(target)) {
      if (mutator != self) {
        awaitStop(self, mutator);
      }
    }
    synchronized (running) {
      if (target != null && !target.attached) {
        return false;
      }
      operation.run();
      return true;
    }
  }

  private List<Mutator> refreshPollWords(@Nullable Mutator target) {
    List<Mutator> affected = target == null ? mutators() : List.of(target);
    for (Mutator mutator : affected) {
      mutator.refreshPollWord();
    }
    return affected;
  }

  /**
   * Keeps a thread that requests operations back to back from starving those that it stops. The
   * wait is bounded, because a released virtual thread may have no carrier to run on.
   */
  private void letReleasedMutatorsRun() {
    if (waitingMutators > 0) {
      synchronized (arrivals) {
        restoreInterrupt(waitingMutators > 0 && waitOn(arrivals, 1));
      }
    }
  }

  private void awaitStop(Mutator self, Mutator mutator) {
    for (int spins = 0; spins < SPINS_BEFORE_WAITING; spins++) {
      if (mutator.blocked) {
        return;
      }
      Thread.onSpinWait();
    }
    boolean interrupted = false;
    synchronized (arrivals) {
      while (!mutator.blocked) {
        if (isHaltedForCaller()) {
          self.enterBlocked();
          throw new VmHalted();
        }
        interrupted |= waitOn(arrivals, 0);
      }
    }
    restoreInterrupt(interrupted);
  }

  boolean wantsStopped(Mutator mutator) {
    return isStoppedByOperation(mutator) || (isHalted() && mutator.hostThread != haltingThread);
  }

  private boolean isStoppedByOperation(Mutator mutator) {
    return (worldStopping && mutator != requester) || mutator == handshakeTarget;
  }

  void announceStop() {
    wakeAll(arrivals);
  }

  /** Step M2. */
  void stopAtPoll(Mutator self) {
    do {
      self.blocked = true;
      announceStop();
      awaitRelease(self);
      if (isHaltedForCaller()) {
        throw new VmHalted();
      }
      self.blocked = false;
      self.refreshPollWord();
    } while (self.pollWord == 0 && wantsStopped(self));
  }

  private void awaitRelease(Mutator self) {
    boolean interrupted = false;
    boolean isLast;
    synchronized (releases) {
      waitingMutators = waitingMutators + 1;
      while (isStoppedByOperation(self) && !isHaltedForCaller()) {
        interrupted |= waitOn(releases, 0);
      }
      waitingMutators = waitingMutators - 1;
      isLast = waitingMutators == 0;
    }
    if (isLast) {
      wakeAll(arrivals);
    }
    restoreInterrupt(interrupted);
  }

  /** Makes every other thread throw {@link VmHalted} at its next poll. The first caller wins. */
  public void halt() {
    synchronized (mutators) {
      if (isHalted()) {
        return;
      }
      haltingThread = Thread.currentThread();
    }
    refreshPollWords(null);
    wakeAll(releases);
    wakeAll(arrivals);
  }

  public boolean isHalted() {
    return haltingThread != null;
  }

  private boolean isHaltedForCaller() {
    return isHalted() && haltingThread != Thread.currentThread();
  }

  /** After {@link #halt}, waits until no other thread is running; false if the time ran out. */
  public boolean awaitOthersStopped(long millis) {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    boolean interrupted = false;
    try {
      for (Mutator mutator : mutators()) {
        while (isRunningElsewhere(mutator)) {
          if (System.nanoTime() - deadline > 0) {
            return false;
          }
          synchronized (arrivals) {
            interrupted |= waitOn(arrivals, 1);
          }
        }
      }
      return true;
    } finally {
      restoreInterrupt(interrupted);
    }
  }

  /** The thread that halts the VM never stops at a poll; it may simply end. */
  private static boolean isRunningElsewhere(Mutator mutator) {
    if (mutator.blocked) {
      return false;
    }
    Thread host = mutator.hostThread;
    return host != null && host != Thread.currentThread() && host.isAlive();
  }

  private static void wakeAll(Object monitor) {
    synchronized (monitor) {
      monitor.notifyAll();
    }
  }

  /** Returns whether the wait took the thread's interrupt status, which the caller restores. */
  @SuppressWarnings("WaitNotInLoop")
  private static boolean waitOn(Object monitor, long millis) {
    try {
      monitor.wait(millis);
      return false;
    } catch (InterruptedException e) {
      return true;
    }
  }

  private static void restoreInterrupt(boolean interrupted) {
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
