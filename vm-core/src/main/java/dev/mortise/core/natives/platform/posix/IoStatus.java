package dev.mortise.core.natives.platform.posix;

/** The results by which a channel's native reports what is neither a count nor an exception. */
public final class IoStatus {
  public static final int END_OF_FILE = -1;
  public static final int UNAVAILABLE = -2;
  public static final int INTERRUPTED = -3;
  public static final int UNSUPPORTED = -4;
  public static final int UNSUPPORTED_CASE = -6;

  private IoStatus() {}

  /** Whether the call did nothing, and the guest decides whether to make it again. */
  public static boolean isRetryable(long result) {
    return result == -Errno.EAGAIN || result == -Errno.EINTR;
  }

  public static long of(long result) {
    if (isRetryable(result)) {
      return result == -Errno.EAGAIN ? UNAVAILABLE : INTERRUPTED;
    }
    return Errno.checkIo(result);
  }

  public static long ofRead(long result) {
    return result == 0 ? END_OF_FILE : of(result);
  }
}
