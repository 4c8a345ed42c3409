package dev.mortise.heap.safepoint;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A thread that uses the heap. Other modules subclass it, so that every hot field hangs off one
 * pointer. {@link Safepoints} describes the protocol.
 */
public abstract class Mutator {
  private static final long ARMED = 0;

  /** The free, zeroed part of this thread's allocation buffer. */
  public long tlabTop;

  public long tlabEnd;

  /** With {@code --references=handle}: the chain of handles for its next objects, or 0. */
  public long freeHandles;

  /** The size of the last allocation buffer, from which the heap derives that of the next. */
  public int tlabBytes;

  /** All that this thread has taken from the heap, its current buffer included. */
  public long claimedBytes;

  /**
   * The stack limit, or 0 while a poll is armed: one compare checks both the stack and the poll.
   */
  public volatile long pollWord = Long.MAX_VALUE;

  volatile boolean blocked = true;
  volatile boolean attached;

  /** The host thread that last ran this mutator. */
  @Nullable Thread hostThread;

  private final Safepoints safepoints;
  private final Object pollLock = new Object();
  private long stackLimit = Long.MAX_VALUE;
  private Handle[] handles = new Handle[0];
  private int handleCount;

  protected Mutator(Safepoints safepoints) {
    this.safepoints = safepoints;
  }

  public final Safepoints safepoints() {
    return safepoints;
  }

  /** What this thread has allocated, give or take a buffer for each collection. */
  public final long allocatedBytes() {
    return claimedBytes - Math.clamp(tlabEnd - tlabTop, 0, tlabBytes);
  }

  public final long stackLimit() {
    return stackLimit;
  }

  public final void setStackLimit(long limit) {
    synchronized (pollLock) {
      stackLimit = limit;
      refreshPollWord();
    }
  }

  /** Whoever changes what the poll word depends on calls this afterwards, so the last call wins. */
  final void refreshPollWord() {
    synchronized (pollLock) {
      pollWord = safepoints.wantsStopped(this) ? ARMED : stackLimit;
    }
  }

  /** Stops here if another thread has asked for that. Objects may move meanwhile. */
  public final void poll() {
    if (pollWord == ARMED) {
      safepoints.stopAtPoll(this);
    }
  }

  /** From now on this thread counts as stopped, and touches no oop and no handle. */
  public final void enterBlocked() {
    blocked = true;
    if (pollWord == ARMED) {
      safepoints.announceStop();
    }
  }

  /** Waits for any operation that counts on this thread being stopped. */
  public final void leaveBlocked() {
    hostThread = Thread.currentThread();
    blocked = false;
    poll();
  }

  public final boolean isBlocked() {
    return blocked;
  }

  /** Returns a root that lasts until the handles are released to an earlier mark. */
  public final Handle handle(@Oop long oop) {
    if (handleCount == handles.length) {
      growHandles();
    }
    Handle handle = handles[handleCount++];
    handle.oop = oop;
    return handle;
  }

  private void growHandles() {
    Handle[] grown = Arrays.copyOf(handles, Math.max(8, handleCount * 2));
    for (int i = handleCount; i < grown.length; i++) {
      grown[i] = new Handle(0);
    }
    handles = grown;
  }

  public final int handleMark() {
    return handleCount;
  }

  /** Releases the handles made since {@link #handleMark} returned this. They will be reused. */
  public final void releaseHandles(int mark) {
    handleCount = mark;
  }

  public final HandleScope handleScope() {
    return new HandleScope(this);
  }

  /** Offers every reference that this stopped thread holds. An override calls this one too. */
  protected void visitRoots(OopVisitor visitor) {
    for (int i = 0; i < handleCount; i++) {
      handles[i].visit(visitor);
    }
  }
}
