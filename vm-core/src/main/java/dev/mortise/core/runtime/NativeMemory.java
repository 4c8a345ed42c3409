package dev.mortise.core.runtime;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The native memory that a guest has allocated, which goes when its VM does. */
public final class NativeMemory implements AutoCloseable {
  private final Set<Long> blocks = ConcurrentHashMap.newKeySet();

  /** Returns 0 if there is no memory. */
  public long allocate(long bytes) {
    return reallocate(0, bytes);
  }

  /** Returns 0, and leaves the block as it was, if there is no memory. */
  public long reallocate(long address, long bytes) {
    boolean owned = blocks.remove(address);
    try {
      long block = UNSAFE.reallocateMemory(address, bytes);
      blocks.add(block);
      return block;
    } catch (OutOfMemoryError refused) {
      if (owned) {
        blocks.add(address);
      }
      return 0;
    }
  }

  public void free(long address) {
    blocks.remove(address);
    UNSAFE.freeMemory(address);
  }

  @Override
  public void close() {
    blocks.forEach(this::free);
  }
}
