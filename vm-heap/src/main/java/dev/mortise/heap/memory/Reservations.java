package dev.mortise.heap.memory;

import java.util.ArrayList;
import java.util.List;

/** The address space that one VM holds, so that all of it can be given back at once. */
public final class Reservations implements AutoCloseable {
  private static final long PROBE_STEP = 1L << 30;

  private static final long COLOUR_BYTES = Math.max(32 << 10, VirtualMemory.PAGE_BYTES);
  private static final int COLOURS = 15;

  private record Range(long address, long bytes) {}

  private final List<Range> ranges = new ArrayList<>();

  /** Reserves zeroed, lazily committed memory that lasts until {@link #close}. */
  public long reserve(long bytes) {
    long colour = nextColour();
    return own(VirtualMemory.reserve(colour + bytes), colour + bytes) + colour;
  }

  /**
   * How far into its mapping a reservation starts. Large mappings and the host's stacks all border
   * on round addresses, which look alike to the hash by which AMD's processors predict a cache way.
   * Two busy lines with one hash evict each other, and a lock then takes four times as long.
   */
  private synchronized long nextColour() {
    return (1 + ranges.size() % COLOURS) * COLOUR_BYTES;
  }

  /** Like {@link #reserve}, but ends at or below {@code limit} if there is room there. */
  public long reservePreferablyBelow(long limit, long bytes) {
    for (long wish = PROBE_STEP; wish + bytes <= limit; wish += PROBE_STEP) {
      long address = VirtualMemory.reserveNear(wish, bytes);
      if (address + bytes <= limit) {
        return own(address, bytes);
      }
      VirtualMemory.release(address, bytes);
    }
    return reserve(bytes);
  }

  private synchronized long own(long address, long bytes) {
    ranges.add(new Range(address, bytes));
    return address;
  }

  @Override
  public synchronized void close() {
    for (Range range : ranges) {
      VirtualMemory.release(range.address(), range.bytes());
    }
    ranges.clear();
  }
}
