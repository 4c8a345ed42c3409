package dev.mortise.stress.kit;

import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.locks.WaitResult;
import dev.mortise.sync.standalone.StandaloneThread;
import dev.mortise.sync.standalone.StandaloneVm;
import dev.mortise.sync.thread.LockThread;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * The object that one sample of a race is about. Successive fixtures go round the states in which a
 * race can find an object: fresh, once locked, and inflated.
 *
 * <p>On a busy machine the two actors may never run at the same instant. So some samples are played
 * in slow motion: the actors sleep until both have arrived, and sleep where they would dawdle.
 */
public final class LockFixture {
  private static final List<Arena> ARENAS = Arena.of(Subject.ofProcess());
  private static final AtomicLong SAMPLES = new AtomicLong();

  private static final int MEETING_SPINS = 2_000;
  private static final int LONGEST_DAWDLE = 12;
  private static final int SAMPLES_PER_SLOW_ONE = 61; // a prime, so that every arena gets some
  private static final int MEETING_NAPS = 500;
  private static final long NAP_NANOS = 50_000;
  private static final int COLLECTIONS_PER_FULL = 16;
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(60);

  private final int actors;
  private final Arena arena;
  private final Handle obj;
  private final boolean slowMotion;
  private final AtomicInteger arrived = new AtomicInteger();

  public LockFixture() {
    this(2);
  }

  public LockFixture(int actors) {
    this.actors = actors;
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
          for (int spin = 0; spin < MEETING_SPINS && arrived.get() < actors; spin++) {
            self.poll();
            Thread.onSpinWait();
          }
          for (int nap = 0; slowMotion && nap < MEETING_NAPS && arrived.get() < actors; nap++) {
            arena.vm.parts().parking().park(self, NAP_NANOS);
          }
          dawdle();
          actor.accept(self, obj);
        });
  }

  /** Plays one actor as a new guest thread, which then ends. */
  public void actAndEnd(BiConsumer<StandaloneThread, Handle> actor) {
    arena.endCurrentThread();
    act(actor);
    arena.endCurrentThread();
  }

  /** Plays one actor on a virtual thread of the host, as a guest's virtual thread runs. */
  public void actVirtually(BiConsumer<StandaloneThread, Handle> actor) {
    CompletableFuture.runAsync(() -> actAndEnd(actor), Thread::startVirtualThread).join();
  }

  public InstanceKlass klass() {
    return arena.nextKlass();
  }

  public StandaloneVm vm() {
    return arena.vm;
  }

  /** The thread that holds the object, found as a thread dump finds it: with the world stopped. */
  public Optional<LockThread> owner(StandaloneThread self) {
    AtomicReference<Optional<LockThread>> owner = new AtomicReference<>();
    self.safepoints()
        .stopTheWorld(
            self, () -> owner.set(Optional.ofNullable(arena.vm.locks().owner(obj.oop()))));
    return Objects.requireNonNull(owner.get());
  }

  /** Waits, holding the lock, unless field 0 is already set. */
  public void awaitSignal(StandaloneThread self) {
    self.holding(
        obj,
        () -> {
          while (self.get(obj, 0) == 0) {
            awaitPatiently(self, obj);
          }
          self.increment(obj);
        });
  }

  /** Sets field 0 and notifies all. */
  public void signal(StandaloneThread self) {
    self.holding(
        obj,
        () -> {
          self.increment(obj);
          self.notify(obj, true);
        });
  }

  /** The owners and queues of every sample that is being played. */
  public static String describeLocks() {
    return ARENAS.stream().map(each -> LockDump.of(each.vm)).collect(Collectors.joining());
  }

  /** Inflates the object now: by the time that an actor runs, an earlier monitor may be gone. */
  public void inflate() {
    StandaloneThread self = arena.currentThread();
    self.run(() -> inflate(self, obj));
  }

  /** Reports the outcome. It is read under the lock, which must be free by now. */
  public void report(L_Result result, BiFunction<StandaloneThread, Handle, Object> outcome) {
    StandaloneThread self = arena.currentThread();

    self.run(
        () -> {
          self.holding(obj, () -> result.r1 = outcome.apply(self, obj));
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
