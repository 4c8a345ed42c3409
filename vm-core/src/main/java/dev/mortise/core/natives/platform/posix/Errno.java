package dev.mortise.core.natives.platform.posix;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mortise.core.error.GuestThrow;

/** Linux's error numbers, and the exceptions for a failed result of {@link C}. */
public final class Errno {
  public static final int ENOENT = 2;
  public static final int EINTR = 4;
  public static final int ENOEXEC = 8;
  public static final int EBADF = 9;
  public static final int ECHILD = 10;
  public static final int EAGAIN = 11;
  public static final int ENOMEM = 12;
  public static final int EACCES = 13;
  public static final int EXDEV = 18;
  public static final int EISDIR = 21;
  public static final int EINVAL = 22;
  public static final int ETXTBSY = 26;
  public static final int ERANGE = 34;
  public static final int ENOSYS = 38;
  public static final int EPROTO = 71;
  public static final int ENOPROTOOPT = 92;
  public static final int EOPNOTSUPP = 95;
  public static final int EADDRINUSE = 98;
  public static final int EADDRNOTAVAIL = 99;
  public static final int ECONNABORTED = 103;
  public static final int ECONNRESET = 104;
  public static final int ENOTCONN = 107;
  public static final int ETIMEDOUT = 110;
  public static final int ECONNREFUSED = 111;
  public static final int EHOSTUNREACH = 113;
  public static final int EINPROGRESS = 115;
  public static final int ECANCELED = 125;

  public static final String IO_EXCEPTION = "java/io/IOException";

  private Errno() {}

  /** The C library's words for a failed result. */
  public static String text(long failure) {
    return CStrings.text(C.STRERROR.call(-failure));
  }

  /** The result, unless it is a failure: that is an IOException. */
  @CanIgnoreReturnValue
  public static long checkIo(long result) {
    return check(result, IO_EXCEPTION);
  }

  @CanIgnoreReturnValue
  public static long check(long result, String exception) {
    if (result < 0) {
      throw GuestThrow.of(exception, text(result));
    }
    return result;
  }

  /** Like {@link #check(long, String)}, with the failed step named after the error. */
  @CanIgnoreReturnValue
  public static long check(long result, String exception, String step) {
    if (result < 0) {
      throw GuestThrow.of(exception, text(result) + " (" + step + ")");
    }
    return result;
  }
}
