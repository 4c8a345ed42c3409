package dev.mortise.heap.gc.semispace;

import dev.mortise.heap.gc.Collector;
import dev.mortise.heap.gc.FullTracer;
import dev.mortise.heap.gc.HeapContext;
import dev.mortise.heap.gc.Space;
import dev.mortise.heap.gc.SpaceUsage;
import java.util.List;

/**
 * Allocates in one half of the heap, and collects by copying what lives to the other. The halves
 * are equal, so the survivors always fit. Every collection is full, so no barrier is needed.
 */
final class SemispaceCollector implements Collector {
  private static final long SMALLEST_BUDGET = 16 << 20;

  /** A half may fill to this many times its live data, which keeps the cost of copying linear. */
  private static final int GROWTH = 3;

  private record Half(Space space, Evacuation into) {}

  private final HeapContext context;
  private final long capacity;
  private final long smallestBudget;
  private final boolean poison;

  /** Held back until an allocation has failed, so that the guest can throw, catch and report. */
  private final long reserveBytes;

  private Half current;
  private Half spare;
  private long liveBytes;
  private long collections;

  SemispaceCollector(HeapContext context, long capacity, long initialBytes, boolean poison) {
    this.context = context;
    this.capacity = capacity;
    this.poison = poison;
    smallestBudget = Math.max(SMALLEST_BUDGET, initialBytes);
    reserveBytes = capacity / 64;
    long halfBytes = context.memory.bytes() / 2;
    current = half(context, new Space(context.memory.start(), halfBytes));
    spare = half(context, new Space(current.space.end, halfBytes));
    setBudget(0);
  }

  private static Half half(HeapContext context, Space space) {
    return new Half(space, new Evacuation(context, space));
  }

  @Override
  public long allocate(long bytes) {
    long address = current.space.claim(bytes);
    if (address != 0) {
      current.space.zero(address, bytes);
    }
    return address;
  }

  @Override
  public long allocateBuffer(long bytes) {
    return allocate(bytes);
  }

  @Override
  public long collectAndAllocate(long bytes) {
    collect(true);
    if (isExhausted(bytes) && current.into.keptSoftReferents()) {
      flip(FullTracer.CLEAR_ALL_SOFT_REFERENCES);
    }
    if (isExhausted(bytes)) {
      return 0;
    }
    setBudget(bytes);
    return allocate(bytes);
  }

  private boolean isExhausted(long bytesWanted) {
    return bytesWanted > capacity - 2 * reserveBytes - liveBytes;
  }

  @Override
  public void collect(boolean full) {
    flip(FullTracer.softMillis(capacity - liveBytes));
  }

  private void flip(long softMillis) {
    Half from = current;
    current = spare;
    spare = from;
    context.marks.beforeCollection(true);
    current.into.collect(softMillis);
    from.space.truncate(from.space.bottom, poison);
    context.marks.afterCollection(true);
    collections++;
    liveBytes = usedBytes();
    setBudget(0);
    if (!poison) {
      from.space.uncommitBeyond(committedBytes());
    }
  }

  /** Decides how far the current half may fill before the next collection. */
  private void setBudget(long bytesWanted) {
    long wanted = Math.max(smallestBudget, GROWTH * liveBytes) + bytesWanted;
    // A request that is refused leaves the guest some room: each time, half of what there is.
    long ceiling = Math.max(capacity - reserveBytes, (capacity + liveBytes) / 2);
    current.space.limit = current.space.bottom + Math.min(wanted, ceiling);
  }

  @Override
  public long fullCollections() {
    return collections;
  }

  @Override
  public long maxBytes() {
    return capacity;
  }

  @Override
  public long committedBytes() {
    return current.space.limit - current.space.bottom;
  }

  @Override
  public long usedBytes() {
    return current.space.usedBytes();
  }

  @Override
  public List<SpaceUsage> spaces() {
    return List.of(current.space.usage("current half"));
  }

  @Override
  public boolean isAllocated(long address, long bytes) {
    return current.space.contains(address, bytes);
  }

  @Override
  public boolean isRemembered(long slot, long body) {
    return true;
  }
}
