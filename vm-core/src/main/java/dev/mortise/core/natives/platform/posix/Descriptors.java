package dev.mortise.core.natives.platform.posix;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.options.StandardStreams;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;

/**
 * The file descriptors of one VM, which are closed with it. A guest's descriptor is the process's,
 * except that 0, 1 and 2 stand for the VM's standard streams.
 */
public final class Descriptors implements AutoCloseable {
  public static final int CLOSED = -1;

  private static final int STDIN = 0;
  private static final int STDOUT = 1;
  private static final int STDERR = 2;
  private static final int AF_UNIX = 1;
  private static final int SOCK_STREAM = 1;
  private static final int FIONREAD = 0x541b;
  private static final long BLKGETSIZE64 = 0x80081272L;

  private final GuestObjects objects;
  private final StandardStreams streams;
  private final boolean[] redirected;
  private final BitSet owned = new BitSet();

  public Descriptors(Vm vm) throws IOException {
    objects = vm.objects();
    streams = vm.options().streams();
    redirected =
        new boolean[] {
          !(streams.in() instanceof FileInputStream in && in.getFD() == FileDescriptor.in),
          !(streams.out() instanceof FileOutputStream out && out.getFD() == FileDescriptor.out),
          !(streams.err() instanceof FileOutputStream err && err.getFD() == FileDescriptor.err)
        };
  }

  /** Whether the VM stands for the whole process, as it does under the launcher. */
  public boolean hasProcessStreams() {
    return !redirected[STDIN] && !redirected[STDOUT] && !redirected[STDERR];
  }

  /** Whether this is a standard stream that the kernel knows nothing of. */
  public boolean isRedirected(int fd) {
    return fd >= STDIN && fd <= STDERR && redirected[fd];
  }

  /** The number in a guest's {@code FileDescriptor}. */
  public int of(@Oop long descriptor) {
    return objects.getInt(descriptor, "fd");
  }

  public void set(@Oop long descriptor, int fd) {
    objects.set(descriptor, "fd", fd);
  }

  /** Like {@link #of}, for the kernel, to which a redirected stream is a bad descriptor. */
  public int forKernel(@Oop long descriptor) {
    return forKernel(of(descriptor));
  }

  public int forKernel(int fd) {
    return isRedirected(fd) ? CLOSED : fd;
  }

  /** Takes charge of the result of a call that makes a descriptor, and passes it on. */
  @CanIgnoreReturnValue
  public synchronized int own(long result) {
    if (result > STDERR) {
      owned.set((int) result);
    }
    return (int) result;
  }

  /** Gives up a descriptor that something else will close. */
  public synchronized void disown(int fd) {
    owned.clear(fd);
  }

  /** Makes a pipe, and gives its reading and its writing end. */
  public int[] pipe() {
    try (Scratch scratch = new Scratch()) {
      long ends = scratch.ints(CLOSED, CLOSED);
      Errno.checkIo(C.PIPE.call(ends));
      return ownBoth(ends);
    }
  }

  /** Makes two local stream sockets that are connected to each other. */
  public int[] socketPair() {
    try (Scratch scratch = new Scratch()) {
      long ends = scratch.ints(CLOSED, CLOSED);
      Errno.checkIo(C.SOCKETPAIR.call(AF_UNIX, SOCK_STREAM, 0, ends));
      return ownBoth(ends);
    }
  }

  private int[] ownBoth(long ends) {
    return new int[] {own(UNSAFE.getInt(ends)), own(UNSAFE.getInt(ends + Integer.BYTES))};
  }

  public long read(JavaThread self, int fd, long address, int count) {
    if (!isRedirected(fd)) {
      return C.READ.block(self, fd, address, count);
    }
    if (fd != STDIN) {
      return -Errno.EBADF;
    }
    try (Blocked _ = new Blocked(self)) {
      byte[] bytes = new byte[count];
      int read = Math.max(0, streams.in().read(bytes));
      CStrings.put(address, bytes, read);
      return read;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public long write(JavaThread self, int fd, long address, int count) {
    if (!isRedirected(fd)) {
      return C.WRITE.block(self, fd, address, count);
    }
    if (fd == STDIN) {
      return -Errno.EBADF;
    }
    try (Blocked _ = new Blocked(self)) {
      OutputStream stream = fd == STDOUT ? streams.out() : streams.err();
      stream.write(CStrings.bytes(address, count));
      stream.flush();
      return count;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public long size(JavaThread self, int fd) {
    try (Scratch scratch = new Scratch()) {
      FileStatus status = FileStatus.of(self, scratch, forKernel(fd)).checked();
      if (!status.isBlockDevice()) {
        return status.size();
      }
      long size = scratch.longs(0);
      Errno.checkIo(C.IOCTL.call(fd, BLKGETSIZE64, size));
      return UNSAFE.getLong(size);
    }
  }

  /** How many bytes can be read without waiting. */
  public int available(JavaThread self, int fd) {
    if (isRedirected(fd)) {
      try (Blocked _ = new Blocked(self)) {
        return fd == STDIN ? streams.in().available() : 0;
      } catch (IOException e) {
        throw failure(e);
      }
    }
    try (Scratch scratch = new Scratch()) {
      FileStatus status = FileStatus.of(self, scratch, fd).checked();
      long queued = status.isRegular() ? -1 : queued(fd);
      if (queued >= 0) {
        return (int) queued;
      }
      long position = Errno.checkIo(C.LSEEK.call(fd, 0, Fcntl.SEEK_CUR));
      return Math.clamp(size(self, fd) - position, 0, Integer.MAX_VALUE);
    }
  }

  /** How many bytes wait in a pipe, a terminal or a socket. */
  public static long queued(int fd) {
    try (Scratch scratch = new Scratch()) {
      long count = scratch.ints(0);
      long result = C.IOCTL.call(fd, FIONREAD, count);
      return result < 0 ? result : UNSAFE.getInt(count);
    }
  }

  /** Closes a descriptor. Standard error stays open, because the VM reports there too. */
  @CanIgnoreReturnValue
  public long close(JavaThread self, int fd) {
    if (fd > STDERR) {
      disown(fd);
      long result = C.CLOSE.block(self, fd);
      return result == -Errno.EINTR ? 0 : result;
    }
    try (Blocked _ = new Blocked(self)) {
      if (fd == STDIN) {
        streams.in().close();
      } else if (fd == STDOUT) {
        streams.out().close();
      }
      return 0;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public synchronized void close() {
    for (int fd = owned.nextSetBit(0); fd >= 0; fd = owned.nextSetBit(fd + 1)) {
      C.CLOSE.call(fd);
    }
    owned.clear();
  }

  /** The guest's copy of a host's exception. */
  public static GuestThrow failure(IOException e) {
    return GuestThrow.of(Errno.IO_EXCEPTION, e.getMessage());
  }
}
