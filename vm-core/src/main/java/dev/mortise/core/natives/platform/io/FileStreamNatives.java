package dev.mortise.core.natives.platform.io;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.Fcntl;
import dev.mortise.core.natives.platform.posix.FileStatus;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;

/** {@code FileInputStream}, {@code FileOutputStream} and {@code RandomAccessFile}. */
public final class FileStreamNatives {
  private static final int MODE_READ_WRITE = 2;
  private static final int MODE_SYNC = 4;
  private static final int MODE_DATA_SYNC = 8;
  private static final int READ_WRITE_FOR_ALL = 0666;

  private final GuestObjects objects;
  private final Descriptors descriptors;

  public FileStreamNatives(Vm vm) {
    objects = vm.objects();
    descriptors = vm.part(Descriptors.class);
  }

  @Native("open0")
  public void openToRead(JavaThread self, Handle stream, String path) {
    open(self, stream, path, Fcntl.O_RDONLY);
  }

  @Native("open0")
  public void openToWrite(JavaThread self, Handle stream, String path, boolean append) {
    open(
        self,
        stream,
        path,
        Fcntl.O_WRONLY | Fcntl.O_CREAT | (append ? Fcntl.O_APPEND : Fcntl.O_TRUNC));
  }

  @Native("open0")
  public void openForRandomAccess(JavaThread self, Handle file, String path, int mode) {
    open(
        self,
        file,
        path,
        ((mode & MODE_READ_WRITE) != 0 ? Fcntl.O_RDWR | Fcntl.O_CREAT : Fcntl.O_RDONLY)
            | ((mode & MODE_SYNC) != 0 ? Fcntl.O_SYNC : 0)
            | ((mode & MODE_DATA_SYNC) != 0 ? Fcntl.O_DSYNC : 0));
  }

  private void open(JavaThread self, Handle stream, String path, int flags) {
    try (Scratch scratch = new Scratch()) {
      int fd =
          descriptors.own(C.OPEN.restart(self, scratch.string(path), flags, READ_WRITE_FOR_ALL));
      if (fd >= 0 && FileStatus.of(self, scratch, fd).isDirectory()) {
        descriptors.close(self, fd);
        fd = -Errno.EISDIR;
      }
      if (fd < 0) {
        throw GuestThrow.of("java/io/FileNotFoundException", path + " (" + Errno.text(fd) + ")");
      }
      long descriptor = objects.get(stream.oop(), "fd");
      descriptors.set(descriptor, fd);
      objects.set(descriptor, "append", (flags & Fcntl.O_APPEND) != 0 ? 1 : 0);
    }
  }

  @Native
  public int read0(JavaThread self, @Oop long stream) {
    try (Scratch scratch = new Scratch()) {
      long buffer = scratch.buffer(1);
      return read(self, fdOf(stream), buffer, 1) == 0 ? -1 : UNSAFE.getByte(buffer) & 0xff;
    }
  }

  @Native({"readBytes", "readBytes0"})
  public int readBytes(JavaThread self, @Oop long stream, Handle array, int from, int count) {
    checkRange(array.oop(), from, count);
    if (count == 0) {
      return 0;
    }
    try (Scratch scratch = new Scratch()) {
      long buffer = scratch.buffer(count);
      int read = read(self, fdOf(stream), buffer, count);
      UNSAFE.copyMemory(buffer, objects.byteRange(array.oop(), from, read), read);
      return read == 0 ? -1 : read;
    }
  }

  private int read(JavaThread self, int fd, long buffer, int count) {
    long result;
    do {
      result = descriptors.read(self, fd, buffer, count);
    } while (result == -Errno.EINTR);
    return (int) Errno.checkIo(result);
  }

  @Native
  public void write0(JavaThread self, Handle stream, int value) {
    try (Scratch scratch = new Scratch()) {
      writeFully(self, stream, scratch.ints(value), 1);
    }
  }

  @Native
  public void write(JavaThread self, Handle stream, int value, boolean append) {
    write0(self, stream, value);
  }

  @Native
  public void writeBytes0(JavaThread self, Handle stream, @Oop long array, int from, int count) {
    checkRange(array, from, count);
    try (Scratch scratch = new Scratch()) {
      long buffer = scratch.buffer(count);
      UNSAFE.copyMemory(objects.byteRange(array, from, count), buffer, count);
      writeFully(self, stream, buffer, count);
    }
  }

  @Native
  public void writeBytes(
      JavaThread self, Handle stream, @Oop long array, int from, int count, boolean append) {
    writeBytes0(self, stream, array, from, count);
  }

  private void writeFully(JavaThread self, Handle stream, long buffer, int count) {
    for (int written = 0; written < count; ) {
      long result = descriptors.write(self, fdOf(stream.oop()), buffer + written, count - written);
      if (result != -Errno.EINTR) {
        written += (int) Errno.checkIo(result);
      }
    }
  }

  @Native
  public long length0(JavaThread self, @Oop long stream) {
    return descriptors.size(self, fdOf(stream));
  }

  @Native({"position0", "getFilePointer"})
  public long position(@Oop long stream) {
    return seek(stream, 0, Fcntl.SEEK_CUR);
  }

  @Native
  public long skip0(@Oop long stream, long count) {
    long before = position(stream);
    return seek(stream, count, Fcntl.SEEK_CUR) - before;
  }

  @Native
  public void seek0(@Oop long file, long position) {
    seek(file, position, Fcntl.SEEK_SET);
  }

  @Native
  public void setLength0(JavaThread self, Handle file, long length) {
    long position = position(file.oop());
    Errno.checkIo(C.FTRUNCATE.restart(self, fdOf(file.oop()), length));
    if (position > length) {
      seek(file.oop(), 0, Fcntl.SEEK_END);
    }
  }

  @Native
  public int available0(JavaThread self, @Oop long stream) {
    return descriptors.available(self, fdOf(stream));
  }

  @Native
  public boolean isRegularFile0(JavaThread self, @Oop long descriptor) {
    try (Scratch scratch = new Scratch()) {
      return FileStatus.of(self, scratch, descriptors.forKernel(descriptor)).isRegular();
    }
  }

  @CanIgnoreReturnValue
  private long seek(@Oop long stream, long offset, int origin) {
    return Errno.checkIo(C.LSEEK.call(descriptors.forKernel(fdOf(stream)), offset, origin));
  }

  private int fdOf(@Oop long stream) {
    int fd = descriptors.of(objects.get(stream, "fd"));
    if (fd == Descriptors.CLOSED) {
      throw GuestThrow.of(Errno.IO_EXCEPTION, "Stream Closed");
    }
    return fd;
  }

  private void checkRange(@Oop long array, int from, int count) {
    int length = objects.model().arrayLength(GuestObjects.nonNull(array));
    if (from < 0 || count < 0 || count > length - from) {
      throw GuestThrow.of("java/lang/IndexOutOfBoundsException", null);
    }
  }
}
