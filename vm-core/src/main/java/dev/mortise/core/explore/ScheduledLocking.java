package dev.mortise.core.explore;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.sync.locks.Locks;
import dev.mortise.sync.strategy.LockStrategy;
import dev.mortise.sync.strategy.MarkField;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Stands in front of the real strategy. A thread reaches that only when the lock is free, so the
 * schedule alone decides who gets a lock, and means the same under every strategy. Ownership is
 * read from the threads' lock records, so there is no second copy of it to keep.
 */
final class ScheduledLocking implements LockStrategy {
  private final LockStrategy real;
  private final ScheduledParking parking;
  private final Supplier<Vm> vm;
  private final Supplier<Scheduler> scheduler;

  ScheduledLocking(
      LockStrategy real, ScheduledParking parking, Supplier<Vm> vm, Supplier<Scheduler> scheduler) {
    this.real = real;
    this.parking = parking;
    this.vm = vm;
    this.scheduler = scheduler;
  }

  @Override
  public boolean tryEnter(LockThread self, @Oop long obj, long record) {
    return scheduler.get().strandOf(self) == null && real.tryEnter(self, obj, record);
  }

  @Override
  public void enter(LockThread self, Handle obj, long record) {
    Strand strand = scheduler.get().strandOf(self);
    if (strand != null && !vm.get().locks().holds(self, obj)) {
      awaitFree(scheduler.get().run(), strand, obj);
    }
    if (strand == null || !real.tryEnter(self, obj.oop(), record)) {
      real.enter(self, obj, record);
    }
  }

  private void awaitFree(Run run, Strand self, Handle obj) {
    boolean counts = scheduler.get().countingStrandOf(self.thread) != null;
    if (counts) {
      run.offerTurn(self, Step.LOCK, obj);
    }
    run.await(
        self,
        new Strand.Obstacle(() -> ownerOf(run, obj) == null, () -> true, () -> blockedOn(run, obj)),
        ThreadStatus.BLOCKED);
    run.checkNotOver();
    if (counts) {
      run.trace().addDetail(self, () -> "locks " + run.trace().nameOf(obj.oop()));
    }
  }

  private @Nullable Strand ownerOf(Run run, Handle obj) {
    Locks locks = vm.get().locks();
    for (Strand strand : run.strands()) {
      if (locks.holds(strand.thread, obj) && !hasReleased(strand, obj)) {
        return strand;
      }
    }
    return null;
  }

  private static boolean hasReleased(Strand strand, Handle obj) {
    return strand.released != null && strand.released.oop() == obj.oop();
  }

  private String blockedOn(Run run, Handle obj) {
    Strand owner = ownerOf(run, obj);
    return "is blocked on "
        + run.trace().nameOf(obj.oop())
        + (owner == null ? "" : ", which " + owner.name + " holds");
  }

  /** The real wait releases the lock and takes it back; for it, each wait ends by time-out. */
  @Override
  public boolean await(LockThread self, Handle obj, long nanos) {
    Strand strand = scheduler.get().strandOf(self);
    if (strand == null) {
      return real.await(self, obj, nanos);
    }
    Run run = scheduler.get().run();
    strand.released = obj;
    strand.inWaitSet = true;
    strand.deadline = nanos == Parking.FOREVER ? Strand.NEVER : run.clock().after(nanos);
    BooleanSupplier woken = () -> !strand.inWaitSet || self.isInterrupted() || run.isDue(strand);
    boolean spurious =
        scheduler.get().countingStrandOf(self) != null && run.wakesSpuriously(strand);
    Strand.Obstacle obstacle =
        new Strand.Obstacle(
            () -> (spurious || woken.getAsBoolean()) && ownerOf(run, obj) == null,
            woken,
            () ->
                woken.getAsBoolean()
                    ? blockedOn(run, obj)
                    : "waits on " + run.trace().nameOf(obj.oop()));
    ThreadStatus status =
        nanos == Parking.FOREVER ? ThreadStatus.WAITING : ThreadStatus.TIMED_WAITING;
    parking.waitThrough(
        real,
        self,
        obj,
        () -> {
          if (spurious) {
            run.giveWay(strand, obstacle, status);
          } else {
            run.await(strand, obstacle, status);
          }
        });
    run.checkNotOver();
    boolean notified = !strand.inWaitSet;
    boolean interrupted = !notified && self.isInterrupted();
    String otherwise = run.isDue(strand) ? "times out" : "wakes for no reason";
    strand.released = null;
    strand.inWaitSet = false;
    strand.deadline = Strand.NEVER;
    run.trace()
        .add(
            strand,
            () ->
                (notified ? "is notified" : interrupted ? "is interrupted" : otherwise)
                    + " and has "
                    + run.trace().nameOf(obj.oop())
                    + " again");
    return interrupted;
  }

  @Override
  public void notify(LockThread self, Handle obj, boolean all) {
    Strand strand = scheduler.get().strandOf(self);
    if (strand == null) {
      real.notify(self, obj, all);
      return;
    }
    Run run = scheduler.get().run();
    List<Strand> waiters =
        run.strands().stream().filter(other -> other.inWaitSet && hasReleased(other, obj)).toList();
    List<Strand> woken =
        all || waiters.isEmpty()
            ? waiters
            : List.of(run.choose(Schedule.Action.WAKE, strand, waiters, waiters.getFirst()));
    for (Strand waiter : woken) {
      waiter.inWaitSet = false;
      waiter.deadline = Strand.NEVER;
      waiter.thread.setStatus(ThreadStatus.BLOCKED);
    }
    if (scheduler.get().countingStrandOf(self) != null) {
      run.trace()
          .addDetail(
              strand,
              () ->
                  "notifies "
                      + (woken.isEmpty()
                          ? "nobody"
                          : woken.stream()
                              .map(waiter -> waiter.name)
                              .collect(Collectors.joining(", ")))
                      + " on "
                      + run.trace().nameOf(obj.oop()));
    }
  }

  /**
   * A hash decides the order in a table, so it must not depend on what ran before this schedule. It
   * comes from the class, the thread and how many of that class the thread has hashed.
   */
  @Override
  public int identityHash(LockThread self, Handle obj) {
    Klass klass = vm.get().klasses().of(obj.oop());
    if (klass.equals(vm.get().core().classClass)) {
      self.seedHashes(seedOf(vm.get().objects().mirrored(obj.oop()).name().hashCode()));
      return real.identityHash(self, obj);
    }
    Strand strand = scheduler.get().countingStrandOf(self);
    if (strand == null) {
      return real.identityHash(self, obj);
    }
    int name = klass instanceof JavaClass type && type.isHidden() ? 0 : klass.name().hashCode();
    int seed = seedOf(name + (strand.number << 20) + strand.hashesMade.getOrDefault(klass, 0));
    self.seedHashes(seed);
    int next = vm.get().model().layout().markFormat().toHash(self.nextHash());
    self.seedHashes(seed);
    int hash = real.identityHash(self, obj);
    if (hash == next) {
      strand.hashesMade.merge(klass, 1, Integer::sum);
    }
    return hash;
  }

  private static int seedOf(int value) {
    return (int) new SplittableRandom(value).nextLong() | 1;
  }

  @Override
  public long prototypeMark(Klass klass) {
    return real.prototypeMark(klass);
  }

  @Override
  public boolean tryExit(LockThread self, @Oop long obj, long record, long saved) {
    return real.tryExit(self, obj, record, saved);
  }

  @Override
  public void exit(LockThread self, @Oop long obj, long record, long saved) {
    real.exit(self, obj, record, saved);
  }

  @Override
  public int tryIdentityHash(@Oop long obj) {
    return real.tryIdentityHash(obj);
  }

  @Override
  public boolean supports(MarkFormat format) {
    return real.supports(format);
  }

  @Override
  public int monitorIndex(@Oop long obj, long mark) {
    return real.monitorIndex(obj, mark);
  }

  @Override
  public String describe(long mark) {
    return real.describe(mark);
  }

  @Override
  public List<MarkField> fields(long mark) {
    return real.fields(mark);
  }

  @Override
  public void beforeCollection(boolean full) {
    real.beforeCollection(full);
  }

  @Override
  public long displacedMarkAddress(long mark) {
    return real.displacedMarkAddress(mark);
  }

  @Override
  public void sweep(OopVisitor survivors, boolean full) {
    real.sweep(survivors, full);
  }

  @Override
  public void afterCollection(boolean full) {
    real.afterCollection(full);
  }

  @Override
  public void close() {
    real.close();
  }
}
