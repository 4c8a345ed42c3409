package dev.mortise.core.thread;

import dev.mortise.sync.thread.ThreadStatus;

/** The bit sets that {@code Thread.getState} decodes, as the JVM TI specification defines them. */
public final class JvmtiThreadState {
  private static final int ALIVE = 0x1;
  private static final int TERMINATED = 0x2;
  private static final int RUNNABLE = 0x4;
  private static final int INDEFINITELY = 0x10;
  private static final int WITH_TIMEOUT = 0x20;
  private static final int SLEEPING = 0x40;
  private static final int WAITING = 0x80;
  private static final int IN_OBJECT_WAIT = 0x100;
  private static final int PARKED = 0x200;
  private static final int BLOCKED = 0x400;

  private JvmtiThreadState() {}

  public static boolean isWaiting(int state) {
    return (state & WAITING) != 0;
  }

  public static boolean isParked(int state) {
    return (state & PARKED) != 0;
  }

  public static int of(ThreadStatus status) {
    return switch (status) {
      case NEW -> 0;
      case RUNNABLE -> ALIVE | RUNNABLE;
      case BLOCKED -> ALIVE | BLOCKED;
      case WAITING -> ALIVE | WAITING | INDEFINITELY | IN_OBJECT_WAIT;
      case TIMED_WAITING -> ALIVE | WAITING | WITH_TIMEOUT | IN_OBJECT_WAIT;
      case SLEEPING -> ALIVE | WAITING | WITH_TIMEOUT | SLEEPING;
      case PARKED -> ALIVE | WAITING | INDEFINITELY | PARKED;
      case TIMED_PARKED -> ALIVE | WAITING | WITH_TIMEOUT | PARKED;
      case TERMINATED -> TERMINATED;
    };
  }
}
