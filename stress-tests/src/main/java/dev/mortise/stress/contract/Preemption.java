package dev.mortise.stress.contract;

import dev.mortise.sync.word.NativeWords;
import dev.mortise.sync.word.Words;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Words that hold one thread, the victim, just before its n-th step, as the operating system might.
 * A step is a write, or the first read of a word since the victim's last write, so a spin loop is
 * only a few.
 *
 * <p>The victim goes on when it is told to, or when its rival can get no further without it. A
 * wrong guess about that loses one interleaving, and never fails a sound strategy.
 */
final class Preemption implements Words {
  private static final long GLANCE_NANOS = 50_000;
  private static final int IDLE_GLANCES = 3;

  /** A thread that makes so many accesses is taken to spin. */
  private static final long LONGEST_RUN = 20_000;

  /** For a thread that spins on something other than a word. */
  private static final long PATIENCE_NANOS = 200_000_000;

  private final Words words = new NativeWords();
  private final Set<Long> readSinceWrite = new HashSet<>();
  private final AtomicLong accesses = new AtomicLong();
  private int stepsLeft;
  private volatile @Nullable Thread victim;
  private volatile @Nullable Thread rival;
  private volatile boolean reached;
  private volatile boolean holding;
  private volatile boolean resumed;

  Preemption(int step) {
    stepsLeft = step;
  }

  /** Whether the victim had so many steps, and so may have more. */
  boolean wasReached() {
    return reached;
  }

  /** Only the steps of this code count: a thread's start and end are not lock operations. */
  void playVictim(Runnable code) {
    victim = Thread.currentThread();
    code.run();
    stepsLeft = -1;
  }

  /** Returns when the victim is held, or has ended or blocked with fewer steps. */
  void awaitHold() {
    awaitRest(await(() -> victim), () -> reached);
    resumed = !reached;
    rival = Thread.currentThread();
  }

  /** Lets the victim go on, and returns when it has ended or blocked. */
  void resume() {
    resumed = true;
    awaitRest(await(() -> victim), () -> false);
  }

  private static Thread await(Supplier<@Nullable Thread> role) {
    Thread thread;
    while ((thread = role.get()) == null) {
      LockSupport.parkNanos(GLANCE_NANOS);
    }
    return thread;
  }

  private void awaitRest(Thread thread, BooleanSupplier otherwise) {
    long start = System.nanoTime();
    long before = accesses.get();
    int idleGlances = 0;
    while (!otherwise.getAsBoolean()
        && thread.isAlive()
        && idleGlances < IDLE_GLANCES
        && accesses.get() - before < LONGEST_RUN
        && System.nanoTime() - start < PATIENCE_NANOS) {
      LockSupport.parkNanos(GLANCE_NANOS);
      idleGlances = isIdle(thread) ? idleGlances + 1 : 0;
    }
  }

  private boolean isIdle(Thread thread) {
    Thread.State state = thread.getState();
    return (state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING)
        && !(holding && thread.equals(victim));
  }

  private long reading(long address) {
    accesses.incrementAndGet();
    if (Thread.currentThread().equals(victim) && readSinceWrite.add(address)) {
      step();
    }
    return address;
  }

  private long writing(long address) {
    accesses.incrementAndGet();
    if (Thread.currentThread().equals(victim)) {
      readSinceWrite.clear();
      step();
    }
    return address;
  }

  private void step() {
    if (stepsLeft-- != 0 || resumed) {
      return;
    }
    holding = true;
    reached = true;
    awaitRest(await(() -> rival), () -> resumed);
    holding = false;
  }

  @Override
  public long get(long address) {
    return words.get(reading(address));
  }

  @Override
  public long getVolatile(long address) {
    return words.getVolatile(reading(address));
  }

  @Override
  public void set(long address, long value) {
    words.set(writing(address), value);
  }

  @Override
  public void setRelease(long address, long value) {
    words.setRelease(writing(address), value);
  }

  @Override
  public void setVolatile(long address, long value) {
    words.setVolatile(writing(address), value);
  }

  @Override
  public boolean compareAndSet(long address, long expected, long value) {
    return words.compareAndSet(writing(address), expected, value);
  }

  @Override
  public long getAndSet(long address, long value) {
    return words.getAndSet(writing(address), value);
  }

  @Override
  public long getAndAdd(long address, long delta) {
    return words.getAndAdd(writing(address), delta);
  }
}
