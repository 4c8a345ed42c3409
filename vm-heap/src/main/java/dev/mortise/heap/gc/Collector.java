package dev.mortise.heap.gc;

import java.util.List;

/**
 * Owns the heap's address range: hands out memory, and gets it back. {@link Heap} does the rest:
 * allocation buffers, stopping the world, stress and statistics.
 */
public interface Collector {
  /**
   * Returns zeroed memory for one object, or 0 if a collection must come first. Running threads
   * call this at the same time, so it never waits for a safepoint.
   */
  long allocate(long bytes);

  /**
   * Like {@link #allocate}, for a buffer that a thread fills with objects, though maybe not all.
   */
  long allocateBuffer(long bytes);

  /**
   * Collects, with the world stopped, and then allocates one object.
   *
   * @return 0 if the heap is exhausted even with every soft reference cleared
   */
  long collectAndAllocate(long bytes);

  /** Collects, with the world stopped: all of the heap if {@code full}, or else any part of it. */
  void collect(boolean full);

  /** How many times the whole heap has been collected. */
  long fullCollections();

  long maxBytes();

  long committedBytes();

  long usedBytes();

  /** The parts of the heap, in address order. Exact only while the world is stopped. */
  List<SpaceUsage> spaces();

  /** For verification: whether this range lies in memory that has been handed out. */
  boolean isAllocated(long address, long bytes);

  /** For verification: false if the store of a reference to this body missed its barrier. */
  boolean isRemembered(long slot, long body);
}
