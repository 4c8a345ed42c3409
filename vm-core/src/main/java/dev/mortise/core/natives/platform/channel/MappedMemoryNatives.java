package dev.mortise.core.natives.platform.channel;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;

/** {@code MappedMemoryUtils}. */
public final class MappedMemoryNatives {
  private static final int MADV_WILLNEED = 3;
  private static final int MADV_DONTNEED = 4;
  private static final int MS_SYNC = 4;

  private MappedMemoryNatives() {}

  @Native
  public static boolean isLoaded0(JavaThread self, long address, long length, long pages) {
    try (Scratch scratch = new Scratch()) {
      long resident = scratch.buffer(pages + 1);
      Errno.checkIo(C.MINCORE.block(self, address, length, resident));
      for (long page = 0; page < pages; page++) {
        if ((UNSAFE.getByte(resident + page) & 1) == 0) {
          return false;
        }
      }
      return true;
    }
  }

  @Native
  public static void load0(JavaThread self, long address, long length) {
    Errno.check(
        C.MADVISE.block(self, address, length, MADV_WILLNEED),
        Errno.IO_EXCEPTION,
        "madvise with advise MADV_WILLNEED failed");
  }

  @Native
  public static void unload0(JavaThread self, long address, long length) {
    Errno.check(
        C.MADVISE.block(self, address, length, MADV_DONTNEED),
        Errno.IO_EXCEPTION,
        "madvise with advise MADV_DONTNEED failed");
  }

  @Native
  public static void force0(JavaThread self, @Oop long file, long address, long length) {
    Errno.check(
        C.MSYNC.block(self, address, length, MS_SYNC),
        Errno.IO_EXCEPTION,
        "msync with parameter MS_SYNC failed");
  }
}
