package dev.mortise.core.natives.platform.net;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.IoStatus;
import dev.mortise.core.natives.platform.posix.Scratch;
import java.util.Arrays;

/** The constants of {@code sys/socket.h}, socket options, and the exceptions of sockets. */
final class Sockets {
  static final int AF_UNIX = 1;
  static final int AF_INET = 2;
  static final int AF_INET6 = 10;
  static final int SOCK_STREAM = 1;
  static final int SOCK_DGRAM = 2;
  static final int IPPROTO_IP = 0;
  static final int SOL_SOCKET = 1;
  static final int IPPROTO_TCP = 6;
  static final int IPPROTO_IPV6 = 41;
  static final String SOCKET_EXCEPTION = "java/net/SocketException";

  private static final int SO_ERROR = 4;

  private Sockets() {}

  /** The result, unless it is a failure: that is the exception which fits its errno. */
  @CanIgnoreReturnValue
  static long check(long result) {
    return Errno.check(
        result,
        switch (result < 0 ? (int) -result : 0) {
          case Errno.EPROTO -> "java/net/ProtocolException";
          case Errno.ECONNREFUSED, Errno.ETIMEDOUT, Errno.ENOTCONN -> "java/net/ConnectException";
          case Errno.EHOSTUNREACH -> "java/net/NoRouteToHostException";
          case Errno.EADDRINUSE, Errno.EADDRNOTAVAIL, Errno.EACCES -> "java/net/BindException";
          default -> SOCKET_EXCEPTION;
        });
  }

  /** One if {@code connect} succeeded, or the status that says why it is not done. */
  static int connected(long result) {
    if (result == -Errno.EINPROGRESS) {
      return IoStatus.UNAVAILABLE;
    }
    return result == -Errno.EINTR ? IoStatus.INTERRUPTED : (int) check(result) + 1;
  }

  /** The failure with which a connection in progress ended, or zero. */
  static long pendingError(int fd) {
    return -getOption(fd, SOL_SOCKET, SO_ERROR);
  }

  static int getOption(int fd, int level, int option) {
    return getOption(fd, level, option, 1)[0];
  }

  /** An option whose value is a struct of so many ints. */
  static int[] getOption(int fd, int level, int option, int ints) {
    try (Scratch scratch = new Scratch()) {
      int[] values = new int[ints];
      long value = scratch.ints(values);
      Errno.check(
          C.GETSOCKOPT.call(fd, level, option, value, scratch.ints(ints * Integer.BYTES)),
          SOCKET_EXCEPTION);
      Arrays.setAll(values, i -> UNSAFE.getInt(value + (long) i * Integer.BYTES));
      return values;
    }
  }

  static void setOption(int fd, int level, int option, int... values) {
    Errno.check(trySetOption(fd, level, option, values), SOCKET_EXCEPTION);
  }

  @CanIgnoreReturnValue
  static long trySetOption(int fd, int level, int option, int... values) {
    try (Scratch scratch = new Scratch()) {
      return C.SETSOCKOPT.call(
          fd, level, option, scratch.ints(values), (long) values.length * Integer.BYTES);
    }
  }

  /** Whether the kernel has sockets of this family. */
  static boolean hasFamily(int family) {
    long fd = C.SOCKET.call(family, SOCK_STREAM, 0);
    return fd >= 0 && C.CLOSE.call(fd) == 0;
  }
}
