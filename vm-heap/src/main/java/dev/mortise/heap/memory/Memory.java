package dev.mortise.heap.memory;

import jdk.internal.misc.Unsafe;

/** The VM's access to raw memory. */
public final class Memory {
  public static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private Memory() {}

  /** Rounds up to a multiple of {@code alignment}, which is a power of two. */
  public static long alignUp(long value, long alignment) {
    return (value + alignment - 1) & -alignment;
  }
}
