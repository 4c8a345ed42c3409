package dev.mortise.heap.memory;

/** Address space that reads as zero and takes physical memory only where it has been touched. */
public final class VirtualMemory {
  public static final long PAGE_BYTES = Memory.UNSAFE.pageSize();

  private static final int PROT_READ_WRITE = 0x3;
  private static final int MAP_PRIVATE_ANONYMOUS_NORESERVE = 0x4022;
  private static final long MAP_FAILED = -1;
  private static final int MADV_DONTNEED = 4;
  private static final int MADV_HUGEPAGE = 14;

  private static final long MMAP = Libc.symbol("mmap");
  private static final long MADVISE = Libc.symbol("madvise");
  private static final long MUNMAP = Libc.symbol("munmap");

  private VirtualMemory() {}

  /** Reserves {@code bytes} anywhere, or throws {@link OutOfMemoryError}. */
  public static long reserve(long bytes) {
    return reserveNear(0, bytes);
  }

  /** Reserves {@code bytes} at {@code wish} if that range is free, and elsewhere if it is not. */
  public static long reserveNear(long wish, long bytes) {
    long address =
        Libc.call(MMAP, wish, bytes, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS_NORESERVE, -1, 0);
    if (address == MAP_FAILED) {
      throw new OutOfMemoryError(
          "Cannot reserve " + (bytes >> 20) + " MB of address space: errno " + Libc.errno());
    }
    return address;
  }

  /** Gives back the physical memory of the whole pages in a range; they read as zero again. */
  public static void discard(long address, long bytes) {
    long from = Memory.alignUp(address, PAGE_BYTES);
    long to = (address + bytes) & -PAGE_BYTES;
    if (from < to) {
      check("madvise", Libc.call(MADVISE, from, to - from, MADV_DONTNEED));
    }
  }

  /** Asks for huge pages. It is only advice, so a kernel that has none may refuse. */
  public static void preferHugePages(long address, long bytes) {
    Libc.call(MADVISE, address, bytes, MADV_HUGEPAGE);
  }

  public static void release(long address, long bytes) {
    check("munmap", Libc.call(MUNMAP, address, bytes));
  }

  private static void check(String function, long result) {
    if ((int) result != 0) {
      throw new IllegalStateException(function + " failed with errno " + Libc.errno());
    }
  }
}
