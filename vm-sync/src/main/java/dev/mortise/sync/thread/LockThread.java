package dev.mortise.sync.thread;

import dev.mortise.heap.memory.Memory;
import dev.mortise.heap.memory.StackRegion;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.Mutator;
import dev.mortise.heap.safepoint.Safepoints;
import org.jspecify.annotations.Nullable;

/** A thread that can lock. It must be added to {@link LockThreads} before it does. */
public abstract class LockThread extends Mutator {
  /** The spill area takes this fraction of a stack. */
  private static final int SPILL_DIVISOR = 32;

  private static final long[] NO_ALLOWANCES = {};

  /** The newest lock record, or 0. */
  public long topRecord;

  /** For the strategy's fast paths, to use as it likes; 0 at first. */
  public long strategyWord;

  /** For whatever else the strategy keeps for each thread. */
  public @Nullable Object strategyState;

  /** While a tool watches locks: its number for the place where the thread last took one, or 0. */
  public int lockSite;

  /** For the lock profiler's record of this thread. */
  public @Nullable Object profile;

  /** The part of that record which compiled code reads. */
  public long[] allowances = NO_ALLOWANCES;

  /** How often a lock or a wait has put this thread to sleep. */
  public long parks;

  public final QueueNode node = new QueueNode();
  public final MonitorCache monitorCache = new MonitorCache();

  final Permit permit = new Permit();
  volatile boolean removed;

  private final StackRegion.Stack stack;
  private final long stackLow;
  private final long stackBytes;
  private final long framesLimit;
  private int index;
  private long biasBits;
  private int hashState;
  private volatile @Nullable Handle blockedOn;
  private volatile @Nullable Handle waitingOn;

  protected LockThread(Safepoints safepoints, StackRegion.Stack stack) {
    super(safepoints);
    this.stack = stack;
    this.stackLow = stack.low();
    this.stackBytes = stack.high() - stackLow;
    this.framesLimit = (stack.high() - stackBytes / SPILL_DIVISOR) & -Long.BYTES;
  }

  /** Whether the guest's interrupt flag is set. */
  public abstract boolean isInterrupted();

  public abstract void clearInterrupt();

  /** Publishes the thread's state. The caller is running, but may be the thread's notifier. */
  public abstract void setStatus(ThreadStatus status);

  /** The number by which marks and monitors name this thread. A later thread may get it again. */
  public final int index() {
    return index;
  }

  /** The index, in the place where a biased mark has it. */
  public final long biasBits() {
    return biasBits;
  }

  public final StackRegion.Stack stack() {
    return stack;
  }

  /** Frames use the stack below this address; the rest is for spilled lock records. */
  public final long framesLimit() {
    return framesLimit;
  }

  public final boolean stackContains(long address) {
    return Long.compareUnsigned(address - stackLow, stackBytes) < 0;
  }

  /** Makes a wait look at the interrupt flag, which the caller has just set. */
  public void wakeForInterrupt() {
    permit.give();
  }

  /** The object that this thread is queued to enter, or 0. Exact only while it is stopped. */
  public final @Oop long blockedOn() {
    return oopOf(blockedOn);
  }

  /** The object in whose wait set this thread is, or 0. Exact only while it is stopped. */
  public final @Oop long waitingOn() {
    return oopOf(waitingOn);
  }

  public final void startBlocking(Handle obj) {
    blockedOn = obj;
    setStatus(ThreadStatus.BLOCKED);
  }

  public final void startWaiting(Handle obj, boolean timed) {
    waitingOn = obj;
    setStatus(timed ? ThreadStatus.TIMED_WAITING : ThreadStatus.WAITING);
  }

  /** The wait is over, but the thread has still to get its monitor back. */
  public final void startReentering() {
    blockedOn = waitingOn;
    waitingOn = null;
    setStatus(ThreadStatus.BLOCKED);
  }

  public final void stopBlocking() {
    blockedOn = null;
    setStatus(ThreadStatus.RUNNABLE);
  }

  /** Makes the hashes that follow repeatable. The seed must not be 0. */
  public final void seedHashes(int seed) {
    hashState = seed;
  }

  /** A new identity hash: 31 bits from this thread's xorshift generator, never 0. */
  public final int nextHash() {
    int hash;
    do {
      hashState ^= hashState << 13;
      hashState ^= hashState >>> 17;
      hashState ^= hashState << 5;
      hash = hashState >>> 1;
    } while (hash == 0);
    return hash;
  }

  @Override
  protected void visitRoots(OopVisitor visitor) {
    super.visitRoots(visitor);
    long record = topRecord;
    while (record != 0) {
      long slot = record + LockRecord.OBJECT;
      Memory.UNSAFE.putLong(slot, visitor.visit(Memory.UNSAFE.getLong(slot)));
      record = Memory.UNSAFE.getLong(record + LockRecord.PREVIOUS);
    }
  }

  final void register(int index, MarkFormat format, int hashSeed) {
    this.index = index;
    this.biasBits = format.threadBits(index);
    this.hashState = hashSeed;
  }

  private static @Oop long oopOf(@Nullable Handle handle) {
    return handle == null ? Oops.NULL : handle.oop();
  }
}
