package dev.mortise.core.natives.platform.posix;

import dev.mortise.core.thread.JavaThread;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The files that one VM has mapped, which are unmapped with it. */
public final class Mappings implements AutoCloseable {
  public static final int PROT_READ = 1;
  public static final int PROT_WRITE = 2;
  public static final int MAP_SHARED = 1;
  public static final int MAP_PRIVATE = 2;

  private final Map<Long, Long> lengths = new ConcurrentHashMap<>();

  public long map(JavaThread self, int fd, long offset, long length, int protection, int flags) {
    long address = C.MMAP.block(self, 0, length, protection, flags, fd, offset);
    if (address >= 0) {
      lengths.put(address, length);
    }
    return address;
  }

  public long unmap(JavaThread self, long address, long length) {
    lengths.remove(address);
    return C.MUNMAP.block(self, address, length);
  }

  @Override
  public void close() {
    for (Map.Entry<Long, Long> mapping : lengths.entrySet()) {
      C.MUNMAP.call(mapping.getKey(), mapping.getValue());
    }
    lengths.clear();
  }
}
