package dev.mortise.heap.gc;

import dev.mortise.heap.gc.CollectionEvent.Cause;
import dev.mortise.heap.safepoint.Mutator;
import java.util.concurrent.atomic.AtomicLong;

/** Finds zeroed memory for any request: in the thread's buffer, in a new one, or by collecting. */
final class SlowAllocator {
  /** Buffers start small, for threads that hardly allocate, and double while they are used up. */
  private static final int SMALLEST_BUFFER = 1 << 10;

  /** Small enough that a buffer is still in the cache when the objects in it are first written. */
  private static final int LARGEST_BUFFER = 32 << 10;

  private static final int LARGEST_BUFFERED_OBJECT = LARGEST_BUFFER / 8;
  private static final int STRESS_COLLECTIONS_PER_FULL = 16;

  private final Collector collector;
  private final Pauses pauses;
  private final int stressInterval;
  private final AtomicLong stressCount = new AtomicLong();

  /** Threads that run out together queue here, so that one collection serves them all. */
  private final Object collectionGate = new Object();

  SlowAllocator(Collector collector, Pauses pauses, int stressInterval) {
    this.collector = collector;
    this.pauses = pauses;
    this.stressInterval = stressInterval;
  }

  /** Returns 0 if the heap is exhausted. The caller writes a header before its next safepoint. */
  long allocate(Mutator self, long bytes) {
    if (stressInterval > 0) {
      stress(self);
    }
    long address = tryAllocate(self, bytes);
    if (address != 0) {
      return address;
    }
    self.claimedBytes += bytes;
    if (self.safepoints().isInOperation()) {
      return pauses.collectAndAllocate(self, bytes);
    }
    self.enterBlocked();
    synchronized (collectionGate) {
      self.leaveBlocked();
      address = tryAllocate(self, bytes);
      return address != 0 ? address : pauses.collectAndAllocate(self, bytes);
    }
  }

  private long tryAllocate(Mutator self, long bytes) {
    if (bytes > self.tlabEnd - self.tlabTop && !refill(self, bytes)) {
      long address = collector.allocate(bytes);
      self.claimedBytes += address == 0 ? 0 : bytes;
      return address;
    }
    long address = self.tlabTop;
    self.tlabTop = address + bytes;
    return address;
  }

  private boolean refill(Mutator self, long bytes) {
    // Under stress there are no buffers, so that every allocation comes here to be counted.
    if (bytes > LARGEST_BUFFERED_OBJECT || stressInterval > 0) {
      return false;
    }
    int size = Math.clamp(self.tlabBytes * 2L, SMALLEST_BUFFER, LARGEST_BUFFER);
    while (size < bytes) {
      size *= 2;
    }
    long buffer = collector.allocateBuffer(size);
    if (buffer == 0) {
      return false;
    }
    self.claimedBytes += size - (self.tlabEnd - self.tlabTop);
    self.tlabBytes = size;
    self.tlabTop = buffer;
    self.tlabEnd = buffer + size;
    return true;
  }

  private void stress(Mutator self) {
    long count = stressCount.incrementAndGet();
    if (count % stressInterval == 0) {
      boolean full = count / stressInterval % STRESS_COLLECTIONS_PER_FULL == 0;
      pauses.collect(self, Cause.STRESS, full);
    }
  }
}
