package dev.mortise.heap.gc;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.heap.memory.VirtualMemory;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.Mutator;
import java.util.BitSet;

/**
 * The handles of {@code --references=handle}; with direct references the pool is empty. A handle is
 * two words, the body and the klass pointer, and is free while the second is 0.
 *
 * <p>A thread takes a whole chunk and chains its free handles through their first words. A
 * collection takes every chain back, and frees the handles of dead objects.
 */
public final class HandlePool {
  public static final int HANDLE_BYTES = 16;

  private static final int KLASS = 8;
  private static final int CHUNK_BYTES = 256 * HANDLE_BYTES;

  /** For the chunks that threads have taken and not yet filled. */
  private static final long SLACK_BYTES = 1L << 30;

  private final long start;
  private final long capacity;

  /** The chunks that have a free handle and belong to no thread. */
  private final BitSet available = new BitSet();

  /** The chunks that a thread has taken, or that may name a young object. */
  private final BitSet recent = new BitSet();

  private int chunks;

  /** No chunk below this one is available. */
  private int searchFrom;

  HandlePool(long start, long bytes) {
    this.start = start;
    capacity = bytes / CHUNK_BYTES;
    VirtualMemory.preferHugePages(start, bytes);
  }

  /** No body is smaller than a handle, so the heap fills up before the pool does. */
  static long addressSpace(long heapBytes) {
    return Math.min(heapBytes + SLACK_BYTES, ObjectModel.REACH - SLACK_BYTES);
  }

  /** Takes the first handle of a thread's chain, which is not empty. */
  @Oop
  static long take(Mutator self) {
    long handle = self.freeHandles;
    self.freeHandles = UNSAFE.getLong(null, handle);
    return handle;
  }

  /** Gives a new chain to a thread that has none. It never reaches a safepoint. */
  void refill(Mutator self) {
    long first = address(claimChunk());
    long chain = 0;
    for (long handle = first + CHUNK_BYTES - HANDLE_BYTES;
        handle >= first;
        handle -= HANDLE_BYTES) {
      if (isFree(handle)) {
        UNSAFE.putLong(null, handle, chain);
        chain = handle;
      }
    }
    self.freeHandles = chain;
  }

  private synchronized int claimChunk() {
    int chunk = available.nextSetBit(searchFrom);
    if (chunk < 0) {
      if (chunks == capacity) {
        throw new OutOfMemoryError("No handle is left for a new object");
      }
      chunk = chunks++;
    }
    searchFrom = chunk + 1;
    available.clear(chunk);
    recent.set(chunk);
    return chunk;
  }

  /** World stopped: frees each handle for which the visitor returns null. */
  public synchronized void sweepAll(OopVisitor survivors) {
    for (int chunk = 0; chunk < chunks; chunk++) {
      sweep(chunk, survivors);
    }
  }

  /** Like {@link #sweepAll}, after a collection of only the bodies from {@code youngStart} up. */
  public synchronized void sweepRecent(OopVisitor survivors, long youngStart) {
    for (int chunk = recent.nextSetBit(0); chunk >= 0; chunk = recent.nextSetBit(chunk + 1)) {
      recent.set(chunk, sweep(chunk, survivors) >= youngStart);
    }
  }

  /** Returns the highest body that the chunk still names. */
  private long sweep(int chunk, OopVisitor survivors) {
    long highest = 0;
    boolean hasFree = false;
    for (long handle = address(chunk); handle < address(chunk + 1); handle += HANDLE_BYTES) {
      if (isFree(handle) || survivors.visit(handle) == Oops.NULL) {
        UNSAFE.putLong(null, handle + KLASS, 0);
        hasFree = true;
      } else {
        highest = Math.max(highest, UNSAFE.getLong(null, handle));
      }
    }
    available.set(chunk, hasFree);
    searchFrom = 0;
    return highest;
  }

  /** For verification: whether this is the address of a handle that names an object. */
  synchronized boolean isInUse(long handle) {
    return handle >= start
        && handle < address(chunks)
        && handle % HANDLE_BYTES == 0
        && !isFree(handle);
  }

  private static boolean isFree(long handle) {
    return UNSAFE.getLong(null, handle + KLASS) == 0;
  }

  private long address(int chunk) {
    return start + (long) chunk * CHUNK_BYTES;
  }
}
