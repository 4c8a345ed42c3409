package dev.mortise.core.natives.platform.io;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.Fcntl;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;

/** {@code FileDescriptor}, and its cleaner {@code FileCleanable}. */
public final class FileDescriptorNatives {
  private static final long NO_WINDOWS_HANDLE = -1;

  private final Descriptors descriptors;

  public FileDescriptorNatives(Vm vm) {
    descriptors = vm.part(Descriptors.class);
  }

  @Native
  public void sync0(JavaThread self, @Oop long descriptor) {
    if (C.FSYNC.restart(self, descriptors.forKernel(descriptor)) < 0) {
      throw GuestThrow.of("java/io/SyncFailedException", "sync failed");
    }
  }

  @Native
  public long getHandle(int fd) {
    return NO_WINDOWS_HANDLE;
  }

  @Native
  public boolean getAppend(int fd) {
    long flags = Fcntl.flags(descriptors.forKernel(fd));
    return flags >= 0 && (flags & Fcntl.O_APPEND) != 0;
  }

  @Native
  public void close0(JavaThread self, @Oop long descriptor) {
    int fd = descriptors.of(descriptor);
    descriptors.set(descriptor, Descriptors.CLOSED);
    cleanupClose0(self, fd, NO_WINDOWS_HANDLE);
  }

  @Native
  public void cleanupClose0(JavaThread self, int fd, long windowsHandle) {
    Errno.checkIo(descriptors.close(self, fd));
  }
}
