package dev.mortise.core.natives.platform.posix;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.thread.JavaThread;

/** Waits for events on a few descriptors. */
public final class Poll {
  public static final short IN = 1;
  public static final short OUT = 4;
  public static final short ERROR = 8;
  public static final short HANG_UP = 0x10;
  public static final short INVALID = 0x20;

  private static final int RETURNED_EVENTS = 6;

  private Poll() {}

  /** The events that happened, none after the time-out, or a failure. */
  public static long await(JavaThread self, int fd, int events, long millis) {
    try (Scratch scratch = new Scratch()) {
      long request = scratch.ints(fd, events);
      long result = C.POLL.block(self, request, 1, Math.clamp(millis, -1, Integer.MAX_VALUE));
      return result <= 0 ? result : UNSAFE.getChar(request + RETURNED_EVENTS);
    }
  }
}
