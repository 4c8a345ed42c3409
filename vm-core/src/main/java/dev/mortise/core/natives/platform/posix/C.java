package dev.mortise.core.natives.platform.posix;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.memory.Libc;
import java.util.Arrays;
import java.util.Locale;

/**
 * The C library's functions. A call that fails gives minus its errno, as the kernel does, because
 * the thread's real errno does not survive the safepoint that may follow.
 */
@SuppressWarnings("ImmutableEnumChecker") // The address is a cache of a process-wide constant.
public enum C {
  ACCEPT,
  ACCESS,
  BIND,
  CHMOD,
  CHOWN,
  CLOSE,
  CLOSEDIR,
  CONNECT,
  COPY_FILE_RANGE(Result.LONG),
  DLCLOSE,
  DLOPEN(Result.LONG),
  DLSYM(Result.LONG),
  DUP,
  DUP2,
  ENDMNTENT,
  EPOLL_CREATE1,
  EPOLL_CTL,
  EPOLL_WAIT,
  EVENTFD,
  FCHMOD,
  FCHMODAT,
  FCHOWN,
  FCNTL,
  FDATASYNC,
  FDOPENDIR(Result.POINTER),
  FEOF,
  FGETXATTR(Result.LONG),
  FLISTXATTR(Result.LONG),
  FREE(Result.NONE),
  FREEADDRINFO(Result.NONE),
  FREMOVEXATTR,
  FSETXATTR,
  FSTATVFS,
  FSYNC,
  FTRUNCATE,
  FUTIMENS,
  GAI_STRERROR(Result.POINTER),
  GETADDRINFO(Result.CODE),
  GETCWD(Result.POINTER),
  GETGRGID_R(Result.CODE),
  GETGRNAM_R(Result.CODE),
  GETHOSTNAME,
  GETLINE(Result.LONG),
  GETMNTENT_R(Result.LONG),
  GETPEERNAME,
  GETPID,
  GETPWNAM_R(Result.CODE),
  GETPWUID_R(Result.CODE),
  GETRLIMIT,
  GETSOCKNAME,
  GETSOCKOPT,
  GETTID,
  INOTIFY_ADD_WATCH,
  INOTIFY_INIT,
  INOTIFY_RM_WATCH,
  IOCTL,
  ISATTY,
  KILL,
  LCHOWN,
  LINK,
  LISTEN,
  LSEEK(Result.LONG),
  MADVISE,
  MINCORE,
  MKDIR,
  MKNOD,
  MMAP(Result.LONG),
  MSYNC,
  MUNMAP,
  OPEN,
  OPENAT,
  OPENDIR(Result.POINTER),
  PATHCONF(Result.LONG),
  PIPE,
  POLL,
  POSIX_FADVISE(Result.CODE),
  POSIX_SPAWNP(Result.CODE),
  POSIX_SPAWN_FILE_ACTIONS_ADDCHDIR_NP(Result.CODE),
  POSIX_SPAWN_FILE_ACTIONS_ADDCLOSEFROM_NP(Result.CODE),
  POSIX_SPAWN_FILE_ACTIONS_ADDDUP2(Result.CODE),
  POSIX_SPAWN_FILE_ACTIONS_DESTROY(Result.CODE),
  POSIX_SPAWN_FILE_ACTIONS_INIT(Result.CODE),
  POSIX_SPAWNATTR_INIT(Result.CODE),
  POSIX_SPAWNATTR_SETFLAGS(Result.CODE),
  PREAD(Result.LONG),
  PWRITE(Result.LONG),
  READ(Result.LONG),
  READDIR_R(Result.CODE),
  READLINK(Result.LONG),
  READV(Result.LONG),
  REALPATH(Result.POINTER),
  RECV(Result.LONG),
  RECVFROM(Result.LONG),
  RENAME,
  RENAMEAT,
  REWIND(Result.NONE),
  RMDIR,
  SEND(Result.LONG),
  SENDFILE(Result.LONG),
  SENDTO(Result.LONG),
  SETMNTENT(Result.POINTER),
  SETSOCKOPT,
  SHUTDOWN,
  SIGACTION,
  SOCKET,
  SOCKETPAIR,
  STATVFS,
  STATX,
  STRERROR(Result.POINTER),
  SYMLINK,
  SYSINFO,
  TCGETATTR,
  TCSETATTR,
  TGKILL,
  UNLINK,
  UNLINKAT,
  UTIMENSAT,
  WAITID,
  WRITE(Result.LONG),
  WRITEV(Result.LONG);

  /** How a function reports failure. */
  private enum Result {
    /** As -1 in an int, with errno. */
    INT,
    /** As -1 in a long, with errno. */
    LONG,
    /** As null, with errno. */
    POINTER,
    /** By returning the error's number, which is negated here like an errno. */
    CODE,
    /** Not at all. */
    NONE
  }

  private static final int MAX_ARGUMENTS = 6;

  private final Result result;
  private volatile long address;

  C() {
    this(Result.INT);
  }

  C(Result result) {
    this.result = result;
  }

  public long address() {
    if (address == 0) {
      address = Libc.symbol(name().toLowerCase(Locale.ROOT));
    }
    return address;
  }

  /** Calls a function that returns promptly. No object moves. */
  @CanIgnoreReturnValue
  public long call(long... arguments) {
    long[] all = Arrays.copyOf(arguments, MAX_ARGUMENTS);
    long value = Libc.call(address(), all[0], all[1], all[2], all[3], all[4], all[5]);
    return switch (result) {
      case INT -> (int) value == -1 ? -Libc.errno() : (int) value;
      case LONG -> value == -1 ? -Libc.errno() : value;
      case POINTER -> value == 0 ? -Libc.errno() : value;
      case CODE -> -(int) value;
      case NONE -> 0;
    };
  }

  /** Calls a function that may wait, and that a signal may cut short. Objects may move. */
  @CanIgnoreReturnValue
  public long block(JavaThread self, long... arguments) {
    try (Blocked _ = new Blocked(self)) {
      return call(arguments);
    }
  }

  /** Like {@link #block}, but starts again after a signal. */
  @CanIgnoreReturnValue
  public long restart(JavaThread self, long... arguments) {
    long value;
    do {
      value = block(self, arguments);
    } while (value == -Errno.EINTR);
    return value;
  }
}
