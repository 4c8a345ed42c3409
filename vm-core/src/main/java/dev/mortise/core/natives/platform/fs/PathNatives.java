package dev.mortise.core.natives.platform.fs;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.ContinuedIn;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.CStrings;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Fcntl;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The part of {@code UnixNativeDispatcher} that opens, reads, makes and removes files. */
@ContinuedIn({AttributeNatives.class, UserNatives.class, MountNatives.class})
public final class PathNatives {
  private static final int SUPPORTS_OPENAT = 1 << 1;
  private static final int SUPPORTS_XATTR = 1 << 3;
  private static final int SUPPORTS_BIRTHTIME = 1 << 16;
  private static final int PATH_MAX = 4096;
  private static final int DIRENT_BYTES = 280;
  private static final int DIRENT_NAME = 19;

  private final UnixErrors errors;
  private final Descriptors descriptors;
  private final OpenDirectories directories;

  public PathNatives(Vm vm) {
    errors = new UnixErrors(vm);
    descriptors = vm.part(Descriptors.class);
    directories = vm.part(OpenDirectories.class);
  }

  /** The {@code DIR} streams that are open, which are closed with the VM. */
  public static final class OpenDirectories implements AutoCloseable {
    private final Set<Long> streams = ConcurrentHashMap.newKeySet();

    @Override
    public void close() {
      for (long stream : streams) {
        C.CLOSEDIR.call(stream);
      }
      streams.clear();
    }
  }

  @Native
  public int init() {
    return SUPPORTS_OPENAT | SUPPORTS_XATTR | SUPPORTS_BIRTHTIME;
  }

  @Native
  public byte[] strerror(int errno) {
    return CStrings.bytes(C.STRERROR.call(errno));
  }

  @Native
  public byte[] getcwd(JavaThread self) {
    try (Scratch scratch = new Scratch()) {
      return CStrings.bytes(errors.call(self, C.GETCWD, scratch.buffer(PATH_MAX), PATH_MAX));
    }
  }

  @Native
  public int dup(JavaThread self, int fd) {
    return descriptors.own(errors.call(self, C.DUP, fd));
  }

  @Native
  public int open0(JavaThread self, long path, int flags, int mode) {
    return openat0(self, Fcntl.AT_FDCWD, path, flags, mode);
  }

  @Native
  public int openat0(JavaThread self, int directory, long path, int flags, int mode) {
    return descriptors.own(errors.call(self, C.OPENAT, directory, path, flags, mode));
  }

  @Native
  public void close0(JavaThread self, int fd) {
    errors.check(self, descriptors.close(self, fd));
  }

  @Native
  public int read0(JavaThread self, int fd, long buffer, int count) {
    return (int) errors.call(self, C.READ, fd, buffer, count);
  }

  @Native
  public int write0(JavaThread self, int fd, long buffer, int count) {
    return (int) errors.call(self, C.WRITE, fd, buffer, count);
  }

  @Native
  public void link0(JavaThread self, long existing, long link) {
    errors.call(self, C.LINK, existing, link);
  }

  @Native
  public void symlink0(JavaThread self, long target, long link) {
    errors.call(self, C.SYMLINK, target, link);
  }

  @Native
  public void unlink0(JavaThread self, long path) {
    errors.call(self, C.UNLINK, path);
  }

  @Native
  public void unlinkat0(JavaThread self, int directory, long path, int flags) {
    errors.call(self, C.UNLINKAT, directory, path, flags);
  }

  @Native
  public void mknod0(JavaThread self, long path, int mode, long device) {
    errors.call(self, C.MKNOD, path, mode, device);
  }

  @Native
  public void rename0(JavaThread self, long from, long to) {
    errors.call(self, C.RENAME, from, to);
  }

  @Native
  public void renameat0(JavaThread self, int fromDirectory, long from, int toDirectory, long to) {
    errors.call(self, C.RENAMEAT, fromDirectory, from, toDirectory, to);
  }

  @Native
  public void mkdir0(JavaThread self, long path, int mode) {
    errors.call(self, C.MKDIR, path, mode);
  }

  @Native
  public void rmdir0(JavaThread self, long path) {
    errors.call(self, C.RMDIR, path);
  }

  @Native
  public byte[] readlink0(JavaThread self, long path) {
    try (Scratch scratch = new Scratch()) {
      long target = scratch.buffer(PATH_MAX);
      return CStrings.bytes(target, (int) errors.call(self, C.READLINK, path, target, PATH_MAX));
    }
  }

  @Native
  public byte[] realpath0(JavaThread self, long path) {
    try (Scratch scratch = new Scratch()) {
      return CStrings.bytes(errors.call(self, C.REALPATH, path, scratch.buffer(PATH_MAX)));
    }
  }

  /** Gives the errno. */
  @Native
  public int access0(JavaThread self, long path, int mode) {
    return (int) -C.ACCESS.restart(self, path, mode);
  }

  @Native
  public long opendir0(JavaThread self, long path) {
    return opened(errors.call(self, C.OPENDIR, path));
  }

  @Native
  public long fdopendir(JavaThread self, int fd) {
    long stream = errors.call(self, C.FDOPENDIR, fd);
    descriptors.disown(fd);
    return opened(stream);
  }

  private long opened(long stream) {
    directories.streams.add(stream);
    return stream;
  }

  @Native
  public void closedir(JavaThread self, long stream) {
    directories.streams.remove(stream);
    errors.check(self, C.CLOSEDIR.block(self, stream));
  }

  /** Not by {@code readdir}, which tells the end from an error only by an untouched errno. */
  @Native
  public byte @Nullable [] readdir0(JavaThread self, long stream) {
    try (Scratch scratch = new Scratch()) {
      long entry = scratch.buffer(DIRENT_BYTES);
      long found = scratch.longs(0);
      errors.call(self, C.READDIR_R, stream, entry, found);
      return UNSAFE.getLong(found) == 0 ? null : CStrings.bytes(entry + DIRENT_NAME);
    }
  }
}
