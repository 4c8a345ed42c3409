package dev.mortise.core.natives.platform.fs;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Fcntl;
import dev.mortise.core.natives.platform.posix.FileStatus;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import java.util.List;

/** The part of {@code UnixNativeDispatcher} that reads and changes the attributes of files. */
public final class AttributeNatives {
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final int STATVFS_BYTES = 112;

  private final GuestObjects objects;
  private final UnixErrors errors;

  public AttributeNatives(Vm vm) {
    objects = vm.objects();
    errors = new UnixErrors(vm);
  }

  /** Gives the errno. */
  @Native
  public int stat0(JavaThread self, long path, Handle attributes) {
    return (int) -stat(self, Fcntl.AT_FDCWD, path, 0, attributes);
  }

  @Native
  public void lstat0(JavaThread self, long path, Handle attributes) {
    fstatat0(self, Fcntl.AT_FDCWD, path, Fcntl.AT_SYMLINK_NOFOLLOW, attributes);
  }

  @Native
  public void fstatat0(JavaThread self, int directory, long path, int flags, Handle attributes) {
    errors.check(self, stat(self, directory, path, flags, attributes));
  }

  @Native
  public void fstat0(JavaThread self, int fd, Handle attributes) {
    try (Scratch scratch = new Scratch()) {
      errors.check(self, copy(FileStatus.of(self, scratch, fd), attributes));
    }
  }

  private long stat(JavaThread self, int directory, long path, int flags, Handle attributes) {
    try (Scratch scratch = new Scratch()) {
      return copy(FileStatus.of(self, scratch, directory, path, flags), attributes);
    }
  }

  private long copy(FileStatus status, Handle attributes) {
    long target = attributes.oop();
    objects.set(target, "st_mode", status.mode());
    objects.set(target, "st_ino", status.inode());
    objects.set(target, "st_dev", status.device());
    objects.set(target, "st_rdev", status.specialDevice());
    objects.set(target, "st_nlink", status.links());
    objects.set(target, "st_uid", status.user());
    objects.set(target, "st_gid", status.group());
    objects.set(target, "st_size", status.size());
    objects.set(target, "st_atime_sec", status.seconds(FileStatus.ACCESSED));
    objects.set(target, "st_atime_nsec", status.nanos(FileStatus.ACCESSED));
    objects.set(target, "st_mtime_sec", status.seconds(FileStatus.MODIFIED));
    objects.set(target, "st_mtime_nsec", status.nanos(FileStatus.MODIFIED));
    objects.set(target, "st_ctime_sec", status.seconds(FileStatus.CHANGED));
    objects.set(target, "st_ctime_nsec", status.nanos(FileStatus.CHANGED));
    objects.set(target, "st_birthtime_sec", status.seconds(FileStatus.BORN));
    objects.set(target, "st_birthtime_nsec", status.nanos(FileStatus.BORN));
    objects.set(target, "birthtime_available", status.hasBirthTime() ? 1 : 0);
    return status.result();
  }

  @Native
  public void statvfs0(JavaThread self, long path, Handle attributes) {
    try (Scratch scratch = new Scratch()) {
      long store = scratch.buffer(STATVFS_BYTES);
      errors.call(self, C.STATVFS, path, store);
      // Consecutive longs, after the preferred block size.
      for (String field : List.of("f_frsize", "f_blocks", "f_bfree", "f_bavail")) {
        store += Long.BYTES;
        objects.set(attributes.oop(), field, UNSAFE.getLong(store));
      }
    }
  }

  @Native
  public void chown0(JavaThread self, long path, int user, int group) {
    errors.call(self, C.CHOWN, path, user, group);
  }

  @Native
  public void lchown0(JavaThread self, long path, int user, int group) {
    errors.call(self, C.LCHOWN, path, user, group);
  }

  @Native
  public void fchown0(JavaThread self, int fd, int user, int group) {
    errors.call(self, C.FCHOWN, fd, user, group);
  }

  @Native
  public void chmod0(JavaThread self, long path, int mode) {
    errors.call(self, C.CHMOD, path, mode);
  }

  @Native
  public void fchmod0(JavaThread self, int fd, int mode) {
    errors.call(self, C.FCHMOD, fd, mode);
  }

  @Native
  public void fchmodat0(JavaThread self, int directory, long path, int mode, int flags) {
    errors.call(self, C.FCHMODAT, directory, path, mode, flags);
  }

  /** A link on Linux has no permissions of its own. */
  @Native
  public boolean fchmodatNoFollowSupported0() {
    return false;
  }

  @Native
  public void futimens0(JavaThread self, int fd, long accessed, long modified) {
    try (Scratch scratch = new Scratch()) {
      errors.call(self, C.FUTIMENS, fd, times(scratch, accessed, modified));
    }
  }

  @Native
  public void utimensat0(
      JavaThread self, int directory, long path, long accessed, long modified, int flags) {
    try (Scratch scratch = new Scratch()) {
      errors.call(self, C.UTIMENSAT, directory, path, times(scratch, accessed, modified), flags);
    }
  }

  private static long times(Scratch scratch, long accessed, long modified) {
    return scratch.longs(
        accessed / NANOS_PER_SECOND,
        accessed % NANOS_PER_SECOND,
        modified / NANOS_PER_SECOND,
        modified % NANOS_PER_SECOND);
  }

  @Native
  public int fgetxattr0(JavaThread self, int fd, long name, long value, int length) {
    return (int) errors.call(self, C.FGETXATTR, fd, name, value, length);
  }

  @Native
  public void fsetxattr0(JavaThread self, int fd, long name, long value, int length) {
    errors.call(self, C.FSETXATTR, fd, name, value, length, 0);
  }

  @Native
  public void fremovexattr0(JavaThread self, int fd, long name) {
    errors.call(self, C.FREMOVEXATTR, fd, name);
  }

  @Native
  public int flistxattr(JavaThread self, int fd, long list, int length) {
    return (int) errors.call(self, C.FLISTXATTR, fd, list, length);
  }
}
