package dev.mortise.core.natives.platform.channel;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.Fcntl;
import dev.mortise.core.natives.platform.posix.FileStatus;
import dev.mortise.core.natives.platform.posix.GuestArrays;
import dev.mortise.core.natives.platform.posix.IoStatus;
import dev.mortise.core.natives.platform.posix.Mappings;
import dev.mortise.core.natives.platform.posix.Processor;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.memory.VirtualMemory;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;

/** {@code UnixFileDispatcherImpl}, its Linux subclass and {@code FileKey}. */
public final class FileChannelNatives {
  private static final int NO_LOCK = -1;
  private static final int LOCKED = 0;
  private static final int LOCK_INTERRUPTED = 2;
  private static final int MAP_READ_ONLY = 0;
  private static final int MAP_COPY_ON_WRITE = 2;
  private static final int MAP_SHARED_VALIDATE_AND_SYNC = 0x80003;
  private static final int O_DIRECT = Processor.IS_AARCH64 ? 0x10000 : 0x4000;
  private static final int STATVFS_BYTES = 112;

  private final Descriptors descriptors;
  private final Mappings mappings;
  private final GuestArrays arrays;

  public FileChannelNatives(Vm vm) {
    descriptors = vm.part(Descriptors.class);
    mappings = vm.part(Mappings.class);
    arrays = new GuestArrays(vm.objects());
  }

  /** Only looks up functions that are bound here on first use. */
  @Native
  public void init0() {}

  @Native
  public int read0(JavaThread self, @Oop long file, long buffer, int count) {
    return (int) IoStatus.ofRead(descriptors.read(self, descriptors.of(file), buffer, count));
  }

  @Native
  public int pread0(JavaThread self, @Oop long file, long buffer, int count, long position) {
    return (int)
        IoStatus.ofRead(C.PREAD.block(self, descriptors.forKernel(file), buffer, count, position));
  }

  @Native
  public long readv0(JavaThread self, @Oop long file, long vector, int count) {
    return IoStatus.ofRead(C.READV.block(self, descriptors.forKernel(file), vector, count));
  }

  @Native
  public int write0(JavaThread self, @Oop long file, long buffer, int count) {
    return (int) IoStatus.of(descriptors.write(self, descriptors.of(file), buffer, count));
  }

  @Native
  public int pwrite0(JavaThread self, @Oop long file, long buffer, int count, long position) {
    return (int)
        IoStatus.of(C.PWRITE.block(self, descriptors.forKernel(file), buffer, count, position));
  }

  @Native
  public long writev0(JavaThread self, @Oop long file, long vector, int count) {
    return IoStatus.of(C.WRITEV.block(self, descriptors.forKernel(file), vector, count));
  }

  @Native
  public int force0(JavaThread self, @Oop long file, boolean metadata) {
    return (int)
        IoStatus.of((metadata ? C.FSYNC : C.FDATASYNC).block(self, descriptors.forKernel(file)));
  }

  /** A negative position only asks for the current one. */
  @Native
  public long seek0(@Oop long file, long position) {
    int fd = descriptors.forKernel(file);
    return IoStatus.of(
        position < 0
            ? C.LSEEK.call(fd, 0, Fcntl.SEEK_CUR)
            : C.LSEEK.call(fd, position, Fcntl.SEEK_SET));
  }

  @Native
  public int truncate0(JavaThread self, @Oop long file, long size) {
    return (int) IoStatus.of(C.FTRUNCATE.block(self, descriptors.forKernel(file), size));
  }

  @Native
  public long size0(JavaThread self, @Oop long file) {
    return descriptors.size(self, descriptors.of(file));
  }

  @Native
  public int available0(JavaThread self, @Oop long file) {
    return descriptors.available(self, descriptors.of(file));
  }

  @Native
  public boolean isOther0(JavaThread self, @Oop long file) {
    try (Scratch scratch = new Scratch()) {
      FileStatus status = FileStatus.of(self, scratch, descriptors.forKernel(file));
      return !status.isRegular() && !status.isDirectory() && !status.isLink();
    }
  }

  @Native("init")
  public void identify(JavaThread self, @Oop long file, Handle deviceAndInode) {
    try (Scratch scratch = new Scratch()) {
      FileStatus status = FileStatus.of(self, scratch, descriptors.forKernel(file)).checked();
      arrays.putLong(deviceAndInode.oop(), 0, status.device());
      arrays.putLong(deviceAndInode.oop(), 1, status.inode());
    }
  }

  @Native
  public int lock0(
      JavaThread self, @Oop long file, boolean wait, long start, long size, boolean shared) {
    long result =
        lock(self, file, shared ? Fcntl.Lock.SHARED : Fcntl.Lock.EXCLUSIVE, start, size, wait);
    if (!wait && (result == -Errno.EAGAIN || result == -Errno.EACCES)) {
      return NO_LOCK;
    }
    if (result == -Errno.EINTR) {
      return LOCK_INTERRUPTED;
    }
    Errno.checkIo(result);
    return LOCKED;
  }

  @Native
  public void release0(JavaThread self, @Oop long file, long start, long size) {
    Errno.checkIo(lock(self, file, Fcntl.Lock.NONE, start, size, false));
  }

  private long lock(
      JavaThread self, @Oop long file, Fcntl.Lock lock, long start, long size, boolean wait) {
    long length = size == Long.MAX_VALUE ? 0 : size;
    return Fcntl.lock(self, descriptors.forKernel(file), lock, start, length, wait);
  }

  @Native
  public void closeIntFD(JavaThread self, int fd) {
    Errno.checkIo(descriptors.close(self, fd));
  }

  @Native
  public long allocationGranularity0() {
    return VirtualMemory.PAGE_BYTES;
  }

  @Native
  public long map0(
      JavaThread self, @Oop long file, int mode, long offset, long length, boolean synchronous) {
    int protection = Mappings.PROT_READ | (mode == MAP_READ_ONLY ? 0 : Mappings.PROT_WRITE);
    int flags =
        (mode == MAP_COPY_ON_WRITE ? Mappings.MAP_PRIVATE : Mappings.MAP_SHARED)
            | (synchronous ? MAP_SHARED_VALIDATE_AND_SYNC : 0);
    long address =
        mappings.map(self, descriptors.forKernel(file), offset, length, protection, flags);
    if (address == -Errno.ENOMEM) {
      throw GuestThrow.outOfMemory("Map failed");
    }
    return Errno.checkIo(address);
  }

  @Native
  public int unmap0(JavaThread self, long address, long length) {
    return (int) Errno.checkIo(mappings.unmap(self, address, length));
  }

  /** Gives the alignment that direct transfers need. */
  @Native
  public int setDirect0(JavaThread self, @Oop long file) {
    int fd = descriptors.forKernel(file);
    Errno.checkIo(Fcntl.setFlag(fd, O_DIRECT, true));
    try (Scratch scratch = new Scratch()) {
      long store = scratch.buffer(STATVFS_BYTES);
      Errno.checkIo(C.FSTATVFS.restart(self, fd, store));
      return (int) UNSAFE.getLong(store + Long.BYTES);
    }
  }

  @Native
  public long transferTo0(
      JavaThread self, @Oop long from, long position, long count, @Oop long to, boolean append) {
    int source = descriptors.forKernel(from);
    int target = descriptors.forKernel(to);
    try (Scratch scratch = new Scratch()) {
      return transferred(C.SENDFILE.block(self, target, source, scratch.longs(position), count));
    }
  }

  @Native
  public long transferFrom0(
      JavaThread self, @Oop long from, @Oop long to, long position, long count, boolean append) {
    int source = descriptors.forKernel(from);
    int target = descriptors.forKernel(to);
    try (Scratch scratch = new Scratch()) {
      return transferred(
          C.COPY_FILE_RANGE.block(self, source, 0, target, scratch.longs(position), count, 0));
    }
  }

  /** Where the kernel cannot connect these two files, the guest copies through a buffer. */
  private static long transferred(long result) {
    return switch (result < 0 ? (int) -result : 0) {
      case Errno.EBADF, Errno.EINVAL, Errno.ENOSYS, Errno.EOPNOTSUPP, Errno.ETXTBSY, Errno.EXDEV ->
          IoStatus.UNSUPPORTED_CASE;
      default -> IoStatus.of(result);
    };
  }
}
