package dev.mortise.heap.memory;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one reservation that holds every guest stack, so that a mark word can name a lock record by
 * its offset. Stacks grow up and never move. No stack starts at offset 0.
 */
public final class StackRegion {
  private static final long REGION_BYTES = 256L << 30;

  /** The addresses from {@code low} up to, but not including, {@code high}. */
  public record Stack(long low, long high) {}

  private final long base;
  private final Map<Long, ArrayDeque<Long>> freeSlotsBySize = new HashMap<>();
  private long top;

  public StackRegion(Reservations reservations) {
    base = reservations.reserve(REGION_BYTES);
    top = base + VirtualMemory.PAGE_BYTES;
  }

  public long base() {
    return base;
  }

  /** Returns a zeroed stack of at least {@code bytes}, or null if the region has no room. */
  public synchronized @Nullable Stack allocate(long bytes) {
    if (bytes <= 0 || bytes > REGION_BYTES) {
      return null;
    }
    long size = Memory.alignUp(bytes, VirtualMemory.PAGE_BYTES);
    long slotBytes = slotBytes(size);
    Long low = freeSlots(slotBytes).pollLast();
    if (low == null) {
      if (slotBytes > base + REGION_BYTES - top) {
        return null;
      }
      low = top;
      top += slotBytes;
    }
    return new Stack(low, low + size);
  }

  public void release(Stack stack) {
    long size = stack.high() - stack.low();
    VirtualMemory.discard(stack.low(), size);
    synchronized (this) {
      freeSlots(slotBytes(size)).addLast(stack.low());
    }
  }

  /** Slots come in powers of two, so that a freed one fits later stacks of a similar size. */
  private static long slotBytes(long size) {
    return Long.highestOneBit(size * 2 - 1);
  }

  private ArrayDeque<Long> freeSlots(long slotBytes) {
    ArrayDeque<Long> slots = freeSlotsBySize.get(slotBytes);
    if (slots == null) {
      slots = new ArrayDeque<>();
      freeSlotsBySize.put(slotBytes, slots);
    }
    return slots;
  }
}
