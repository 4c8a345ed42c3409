package dev.mortise.core.code;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.heap.memory.IdTable;
import dev.mortise.heap.memory.Memory;
import dev.mortise.heap.memory.VirtualMemory;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.ObjectModel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** The raw memory of all {@link Cells}, and the handles that they name by number. */
public final class CodeSpace implements AutoCloseable {
  /** Any two addresses in it are an int apart. */
  private static final long BYTES = 1L << 31;

  private static final int LINE_BYTES = 64;

  public final IdTable<Handle> handles = new IdTable<>();
  final ObjectModel model;

  /** Reads as a table of receivers that has no entry. */
  final long noReceivers;

  private final long start = VirtualMemory.reserve(BYTES);
  private final Map<Integer, Deque<Long>> freeBySize = new HashMap<>();
  private long top = start;

  public CodeSpace(ObjectModel model) {
    this.model = model;
    noReceivers = allocate(Cell.RECEIVER_TABLE_BYTES);
  }

  /** The memory is zeroed. */
  synchronized long allocate(int bytes) {
    int size = sizeClass(bytes);
    Deque<Long> free = freeBySize.isEmpty() ? null : freeBySize.get(size);
    if (free != null && !free.isEmpty()) {
      long address = free.pop();
      UNSAFE.setMemory(address, size, (byte) 0);
      return address;
    }
    if (top + size > start + BYTES) {
      throw GuestThrow.outOfMemory("Metaspace");
    }
    top += size;
    return top - size;
  }

  synchronized void free(long address, int bytes) {
    freeBySize.computeIfAbsent(sizeClass(bytes), _ -> new ArrayDeque<>()).push(address);
  }

  /** Eight sizes to each power of two, so that a freed block soon finds a taker. */
  private static int sizeClass(int bytes) {
    return (int) Memory.alignUp(bytes, Math.max(LINE_BYTES, Integer.highestOneBit(bytes) / 8));
  }

  @Override
  public void close() {
    VirtualMemory.release(start, BYTES);
  }
}
