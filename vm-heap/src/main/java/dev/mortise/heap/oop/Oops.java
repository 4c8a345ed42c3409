package dev.mortise.heap.oop;

/** Constants for {@link Oop} values. */
public final class Oops {
  /** The guest's null. */
  @Oop public static final long NULL = 0;

  private Oops() {}
}
