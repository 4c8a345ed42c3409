package dev.mortise.heap.gc.generational;

import dev.mortise.heap.gc.Collector;
import dev.mortise.heap.gc.FullTracer;
import dev.mortise.heap.gc.HeapContext;
import dev.mortise.heap.gc.MarkBitmap;
import dev.mortise.heap.gc.Space;
import dev.mortise.heap.gc.SpaceUsage;
import dev.mortise.heap.oop.ObjectModel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Allocates in eden, and escalates from a young collection to a full one to one that clears every
 * soft reference. The old space, the from-space and all of eden up to its limit together stay
 * within the heap limit, so eden shrinks as the heap fills.
 */
final class GenerationalCollector implements Collector {
  /** How far eden moves on under stress, so that a stale address stays poisoned for a while. */
  private static final long EDEN_DRIFT = 16 << 20;

  /** The passes, which a program that never collects does not even load. */
  private record Passes(YoungCollection young, Marking marking, Compaction compaction) {}

  private final HeapContext context;
  private final Generations generations;
  private final Space eden;
  private final Space old;
  private final Sizing sizing;
  private final long maxBytes;
  private final boolean poison;
  private @Nullable Passes passes;
  private long fullCollections;

  GenerationalCollector(HeapContext context, long maxBytes, long initialBytes, boolean poison) {
    this.context = context;
    this.maxBytes = maxBytes;
    this.poison = poison;
    generations = new Generations(context.memory, maxBytes);
    eden = generations.eden;
    old = generations.old;
    sizing = new Sizing(maxBytes, initialBytes);
    openEden();
  }

  @Override
  public long allocateBuffer(long bytes) {
    long address = eden.claim(bytes);
    if (address != 0) {
      eden.zero(address, bytes);
    }
    return address;
  }

  @Override
  public long allocate(long bytes) {
    if (!sizing.isLarge(bytes)) {
      return allocateBuffer(bytes);
    }
    long address = claimOld(bytes);
    if (address != 0) {
      old.zero(address, bytes);
    }
    return address;
  }

  /**
   * Takes only room that eden has not been promised, since eden's limit is fixed while it is used.
   */
  private synchronized long claimOld(long bytes) {
    long promised = old.usedBytes() + generations.from.usedBytes() + (eden.limit - eden.bottom);
    boolean fits = bytes <= sizing.room(promised) && !passesOldThreshold(bytes);
    return fits ? generations.allocateOld(bytes) : 0;
  }

  private boolean passesOldThreshold(long bytes) {
    return old.usedBytes() + bytes > sizing.oldThreshold();
  }

  @Override
  public long collectAndAllocate(long bytes) {
    boolean needsFull = sizing.isLarge(bytes) && passesOldThreshold(bytes);
    boolean fits = (!needsFull && youngMakesRoom(bytes)) || fullMakesRoom(bytes);
    boolean large = sizing.isLarge(bytes);
    long address = 0;
    if (fits && large) {
      address = generations.allocateOld(bytes);
      old.zero(address, bytes);
    }
    openEden();
    return fits && !large ? allocateBuffer(bytes) : address;
  }

  private boolean youngMakesRoom(long bytes) {
    collectYoung();
    return bytes <= sizing.room(usedBytes())
        && !sizing.wantsFull(old.usedBytes(), usedBytes(), context.loaders.size());
  }

  private boolean fullMakesRoom(long bytes) {
    collectFull(sizing.softMillis());
    if (sizing.isExhausted(usedBytes(), bytes) && passes().marking().keptSoftReferents()) {
      collectFull(FullTracer.CLEAR_ALL_SOFT_REFERENCES);
    }
    if (sizing.isExhausted(usedBytes(), bytes)) {
      sizing.afterFailure(usedBytes());
      return false;
    }
    return true;
  }

  @Override
  public void collect(boolean full) {
    if (full) {
      collectFull(sizing.softMillis());
    } else {
      collectYoung();
    }
    openEden();
  }

  private void collectYoung() {
    long start = System.nanoTime();
    long edenTop = eden.top;
    long allocated = eden.usedBytes();
    long oldBefore = old.usedBytes();
    passes().young().run(Generations.survivorBytes(sizing.edenBytes()), poison);
    long survived = old.usedBytes() - oldBefore + generations.from.usedBytes();
    sizing.afterYoung(allocated, survived, usedBytes(), start);
    restartEden(edenTop);
  }

  private void collectFull(long softMillis) {
    long edenTop = eden.top;
    context.marks.beforeCollection(true);
    passes().marking().run(softMillis);
    passes().compaction().run(poison);
    context.marks.afterCollection(true);
    fullCollections++;
    sizing.afterFull(usedBytes(), context.loaders.size());
    old.uncommitBeyond(sizing.oldThreshold());
    restartEden(edenTop);
  }

  private void restartEden(long formerTop) {
    boolean drifts =
        poison
            && formerTop - eden.start < EDEN_DRIFT
            && formerTop + sizing.edenBytes() / 2 < eden.end;
    eden.restartAt(drifts ? formerTop : eden.start);
  }

  /** Sets the limit of an empty eden, and gives back the young memory that is no longer wanted. */
  private void openEden() {
    long bytes = Math.min(sizing.edenBytes(), sizing.room(usedBytes()));
    eden.limit = Math.min(eden.end, eden.bottom + (bytes & -ObjectModel.OBJECT_ALIGNMENT));
    if (!poison) {
      // Twice the need, so that a limit that wavers does not fault the same pages in again and
      // again.
      eden.uncommitBeyond(2 * bytes);
      generations.from.uncommitBeyond(Generations.survivorBytes(2 * bytes));
      generations.to.uncommitBeyond(Generations.survivorBytes(2 * bytes));
    }
  }

  private Passes passes() {
    if (passes == null) {
      MarkBitmap live = new MarkBitmap(context.memory);
      passes =
          new Passes(
              new YoungCollection(context, generations),
              new Marking(context, live),
              new Compaction(context, generations, live));
    }
    return passes;
  }

  @Override
  public long fullCollections() {
    return fullCollections;
  }

  @Override
  public long maxBytes() {
    return maxBytes;
  }

  @Override
  public long committedBytes() {
    long survivors = generations.from.committedBytes() + generations.to.committedBytes();
    return Math.min(maxBytes, old.committedBytes() + (eden.limit - eden.bottom) + survivors);
  }

  @Override
  public long usedBytes() {
    return generations.usedBytes();
  }

  @Override
  public List<SpaceUsage> spaces() {
    return List.of(
        generations.old.usage("old"),
        generations.eden.usage("eden"),
        generations.from.usage("survivor"));
  }

  @Override
  public boolean isAllocated(long address, long bytes) {
    return old.contains(address, bytes)
        || eden.contains(address, bytes)
        || generations.from.contains(address, bytes);
  }

  @Override
  public boolean isRemembered(long slot, long body) {
    return slot >= generations.youngStart
        || body < generations.youngStart
        || generations.cards.isDirty(generations.cards.cardOf(slot));
  }
}
