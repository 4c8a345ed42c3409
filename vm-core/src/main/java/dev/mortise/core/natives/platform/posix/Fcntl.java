package dev.mortise.core.natives.platform.posix;

import dev.mortise.core.thread.JavaThread;

/** The constants of {@code fcntl.h} that are the same on x86-64 and AArch64, and its requests. */
public final class Fcntl {
  public static final int O_RDONLY = 0;
  public static final int O_WRONLY = 1;
  public static final int O_RDWR = 2;
  public static final int O_CREAT = 0x40;
  public static final int O_TRUNC = 0x200;
  public static final int O_APPEND = 0x400;
  public static final int O_NONBLOCK = 0x800;
  public static final int O_DSYNC = 0x1000;
  public static final int O_SYNC = 0x101000;
  public static final int AT_FDCWD = -100;
  public static final int AT_SYMLINK_NOFOLLOW = 0x100;
  public static final int SEEK_SET = 0;
  public static final int SEEK_CUR = 1;
  public static final int SEEK_END = 2;

  private static final int F_GETFL = 3;
  private static final int F_SETFL = 4;
  private static final int F_SETLK = 6;
  private static final int F_SETLKW = 7;

  /** What a process holds on a range of a file, in the order of {@code F_RDLCK} and the rest. */
  public enum Lock {
    SHARED,
    EXCLUSIVE,
    NONE
  }

  private Fcntl() {}

  public static long flags(int fd) {
    return C.FCNTL.call(fd, F_GETFL);
  }

  public static long setFlag(int fd, int flag, boolean on) {
    long flags = flags(fd);
    return flags < 0 ? flags : C.FCNTL.call(fd, F_SETFL, on ? flags | flag : flags & ~flag);
  }

  /** Changes a lock; a length of zero reaches to the end of the file, however it grows. */
  @SuppressWarnings("EnumOrdinal")
  public static long lock(
      JavaThread self, int fd, Lock lock, long start, long length, boolean wait) {
    try (Scratch scratch = new Scratch()) {
      // struct flock: two shorts, the type and SEEK_SET, then the range and a process id.
      long flock = scratch.longs(lock.ordinal(), start, length, 0);
      return C.FCNTL.block(self, fd, wait ? F_SETLKW : F_SETLK, flock);
    }
  }
}
