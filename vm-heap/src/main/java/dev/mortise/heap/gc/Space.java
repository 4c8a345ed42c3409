package dev.mortise.heap.gc;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.heap.memory.Memory;
import dev.mortise.heap.memory.VirtualMemory;

/**
 * A range of the heap that is filled from the bottom up.
 *
 * <pre>{@code
 * start <= bottom  (objects)  top  (free)  limit <= end
 * }</pre>
 */
public final class Space {
  /** Spaces start and end on a huge page. */
  public static final long ALIGNMENT = 2 << 20;

  /** As a klass id it is out of range, and as a reference it points outside most heaps. */
  private static final byte POISON = (byte) 0xbd;

  private static final long TOP = UNSAFE.objectFieldOffset(Space.class, "top");

  public final long start;
  public final long end;
  public long bottom;
  public long limit;

  /** Running threads raise it only through {@link #claim}; a stopped world writes it freely. */
  public long top;

  /** Memory at or above both this and {@link #top} has never been written, so it reads as zero. */
  private long touchedEnd;

  public Space(long start, long bytes) {
    this.start = start;
    end = start + bytes;
    bottom = start;
    top = start;
    limit = start;
    touchedEnd = start;
  }

  public SpaceUsage usage(String name) {
    return new SpaceUsage(name, bottom, top);
  }

  public long usedBytes() {
    return top - bottom;
  }

  public long committedBytes() {
    return Math.max(top, touchedEnd) - start;
  }

  public boolean contains(long address, long bytes) {
    return address >= bottom && address <= top - bytes;
  }

  /** Takes memory in a race with other threads; 0 if that would pass the limit. */
  public long claim(long bytes) {
    while (true) {
      long address = UNSAFE.getLongVolatile(this, TOP);
      if (bytes > limit - address) {
        return 0;
      }
      if (UNSAFE.compareAndSetLong(this, TOP, address, address + bytes)) {
        return address;
      }
    }
  }

  /** Zeroes memory that has just been taken, without touching pages that are still fresh. */
  public void zero(long address, long bytes) {
    if (bytes > 0 && address < touchedEnd) {
      // The host fills an aligned range word by word, and any other with vectors.
      long last = Math.min(address + bytes, touchedEnd) - 1;
      UNSAFE.setMemory(address, last - address, (byte) 0);
      UNSAFE.putByte(last, (byte) 0);
    }
  }

  /** Frees what lies above {@code newTop}, if anything does. */
  public void truncate(long newTop, boolean poison) {
    if (poison && newTop < top) {
      UNSAFE.setMemory(newTop, top - newTop, POISON);
    }
    touchedEnd = Math.max(touchedEnd, top);
    top = newTop;
  }

  /** Makes an empty space start at this address. */
  public void restartAt(long address) {
    bottom = address;
    top = address;
  }

  /** Gives the free memory beyond the first {@code bytes} back to the operating system. */
  public void uncommitBeyond(long bytes) {
    long from = Memory.alignUp(Math.max(top, start + bytes), ALIGNMENT);
    if (from < touchedEnd) {
      VirtualMemory.discard(from, Memory.alignUp(touchedEnd, ALIGNMENT) - from);
      touchedEnd = from;
    }
  }
}
