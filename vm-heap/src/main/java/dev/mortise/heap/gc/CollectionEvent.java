package dev.mortise.heap.gc;

/** One finished pause, which was {@code full} if any part of it covered the whole heap. */
public record CollectionEvent(
    Cause cause, boolean full, long usedBytesBefore, long usedBytesAfter, long nanos) {
  /** Why the world was stopped. */
  public enum Cause {
    ALLOCATION,
    REQUEST,
    STRESS
  }
}
