package dev.mortise.heap.gc;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.heap.memory.VirtualMemory;

/**
 * A work list of objects. Its reservation has room for every object once, so it never overflows.
 */
public final class AddressStack {
  private static final long SMALLEST_OBJECT = 8;
  private static final long KEPT_BYTES = 1 << 20;

  private final long base;
  private final long bytes;
  private long top;

  public AddressStack(HeapMemory memory) {
    bytes = memory.bytes() / SMALLEST_OBJECT * Long.BYTES;
    base = memory.reservations().reserve(bytes);
    top = base;
  }

  public void push(long address) {
    UNSAFE.putLong(null, top, address);
    top += Long.BYTES;
  }

  public long pop() {
    top -= Long.BYTES;
    return UNSAFE.getLong(null, top);
  }

  public boolean isEmpty() {
    return top == base;
  }

  public long size() {
    return (top - base) / Long.BYTES;
  }

  public long get(long index) {
    return UNSAFE.getLong(null, base + index * Long.BYTES);
  }

  /** Gives back the memory of an empty stack that has been unusually deep. */
  public void trim() {
    if (UNSAFE.getLong(null, base + KEPT_BYTES) != 0) {
      VirtualMemory.discard(base + KEPT_BYTES, bytes - KEPT_BYTES);
    }
  }
}
