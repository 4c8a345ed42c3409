package dev.mortise.core.natives.platform.fs;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.IoStatus;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;

/** Copies one open file to another, for {@code Files.copy}. */
public final class CopyNatives {
  private static final long CHUNK_BYTES = 1 << 20;

  private final UnixErrors errors;

  public CopyNatives(Vm vm) {
    errors = new UnixErrors(vm);
  }

  @Native("posix_fadvise")
  public int advise(JavaThread self, int fd, long offset, long length, int advice) {
    return (int) -C.POSIX_FADVISE.block(self, fd, offset, length, advice);
  }

  /** Copies within the kernel, unless these files do not allow it. */
  @Native
  public int directCopy0(JavaThread self, int target, int source, long cancelled) {
    long sent;
    do {
      sent = C.SENDFILE.restart(self, target, source, 0, CHUNK_BYTES);
      if (sent == -Errno.EINVAL || sent == -Errno.ENOSYS) {
        return IoStatus.UNSUPPORTED_CASE;
      }
      errors.check(self, sent);
      checkCancelled(self, cancelled);
    } while (sent > 0);
    return 0;
  }

  @Native
  public void bufferedCopy0(
      JavaThread self, int target, int source, long buffer, int bytes, long cancelled) {
    long read;
    do {
      read = errors.call(self, C.READ, source, buffer, bytes);
      checkCancelled(self, cancelled);
      for (long written = 0; written < read; ) {
        written += errors.call(self, C.WRITE, target, buffer + written, read - written);
      }
    } while (read > 0);
  }

  private void checkCancelled(JavaThread self, long flag) {
    if (flag != 0 && UNSAFE.getIntVolatile(null, flag) != 0) {
      errors.check(self, -Errno.ECANCELED);
    }
  }
}
