package dev.mortise.stress.kit;

import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.locks.WaitResult;
import dev.mortise.sync.standalone.StandaloneThread;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.openjdk.jcstress.infra.results.LL_Result;

/**
 * The object that one sample of a race is about. Successive fixtures go round the strategies under
 * test, and round the states in which a race can find an object: fresh, once locked, and inflated.
 * So a race is written once, and one fork covers every strategy.
 *
 * <p>On a busy machine the two actors may never run at the same instant. So some samples are played
 * in slow motion: the actors sleep until both have arrived, and sleep where they would dawdle.
 */
public final class LockFixture {
  private static final List<Arena> ARENAS = Arena.fromSystemProperties();
  private static final AtomicLong SAMPLES = new AtomicLong();

  private static final int ACTORS = 2;
  private static final int MEETING_SPINS = 2_000;
  private static final int LONGEST_DAWDLE = 12;
  private static final int SAMPLES_PER_SLOW_ONE = 61; // a prime, so that every arena gets some
  private static final int MEETING_NAPS = 500;
  private static final long NAP_NANOS = 50_000;
  private static final int COLLECTIONS_PER_FULL = 16;
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(20);

  private final Arena arena;
  private final Handle obj;
  private final boolean slowMotion;
  private final AtomicInteger arrived = new AtomicInteger();

  public LockFixture() {
    long sample = SAMPLES.getAndIncrement();
    arena = ARENAS.get((int) (sample % ARENAS.size()));
    slowMotion = sample % SAMPLES_PER_SLOW_ONE == 0;
    StandaloneThread self = arena.currentThread();
    obj = self.call(() -> self.newObject(arena.nextKlass()));
    switch ((int) (sample / ARENAS.size() % 4)) {
      case 0 -> self.run(() -> self.holding(obj, () -> {}));
      case 1 -> self.run(() -> inflate(self, obj));
      default -> {}
    }
  }

  /**
   * Plays one actor as a running guest thread. It first waits a little for the other actor, since
   * lock operations take so unequally long that the two would otherwise drift apart.
   */
  public void act(BiConsumer<StandaloneThread, Handle> actor) {
    StandaloneThread self = arena.currentThread();
    self.run(
        () -> {
          arrived.incrementAndGet();
          for (int spin = 0; spin < MEETING_SPINS && arrived.get() < ACTORS; spin++) {
            self.poll();
            Thread.onSpinWait();
          }
          for (int nap = 0; slowMotion && nap < MEETING_NAPS && arrived.get() < ACTORS; nap++) {
            arena.vm.parts().parking().park(self, NAP_NANOS);
          }
          dawdle();
          actor.accept(self, obj);
        });
  }

  /** Inflates the object now: by the time that an actor runs, an earlier monitor may be gone. */
  public void inflate() {
    StandaloneThread self = arena.currentThread();
    self.run(() -> inflate(self, obj));
  }

  /** Reports "strategy, outcome". The outcome is read under the lock, which must be free by now. */
  public void report(LL_Result result, BiFunction<StandaloneThread, Handle, Object> outcome) {
    StandaloneThread self = arena.currentThread();
    result.r1 = arena.strategy;
    self.run(
        () -> {
          self.holding(obj, () -> result.r2 = outcome.apply(self, obj));
          arena.vm.heap().release(obj);
        });
  }

  /** Idles for a random moment, to vary the interleaving. The object may move meanwhile. */
  public void dawdle() {
    int steps = ThreadLocalRandom.current().nextInt(LONGEST_DAWDLE);
    if (slowMotion) {
      arena.vm.parts().parking().park(arena.currentThread(), 1 + steps * NAP_NANOS / 2);
    } else {
      arena.vm.parts().parking().spin(steps);
    }
  }

  /** Adds one to field 0 under the lock, with a gap between the read and the write. */
  public void incrementLocked(StandaloneThread self) {
    self.holding(
        obj,
        () -> {
          int before = self.get(obj, 0);
          if (slowMotion) {
            dawdle();
          }
          self.poll();
          self.set(obj, 0, before + 1);
        });
  }

  /** Collects: mostly the young space, now and then everything. */
  public void collect(StandaloneThread self) {
    self.collect(ThreadLocalRandom.current().nextInt(COLLECTIONS_PER_FULL) == 0);
  }

  /** Inflates some other object, which takes a free monitor. */
  public void inflateSpare(StandaloneThread self) {
    Handle spare = self.newObject(arena.nextKlass());
    inflate(self, spare);
    arena.vm.heap().release(spare);
  }

  /** Waits, and fails instead of hanging if nothing ends the wait. */
  public static WaitResult awaitPatiently(StandaloneThread self, Handle obj) {
    long start = System.nanoTime();
    WaitResult result = self.await(obj, PATIENCE_NANOS);
    if (System.nanoTime() - start >= PATIENCE_NANOS) {
      throw new AssertionError("a waiter was not woken");
    }
    return result;
  }

  private static void inflate(StandaloneThread self, Handle obj) {
    self.holding(obj, () -> self.await(obj, 1));
  }
}
