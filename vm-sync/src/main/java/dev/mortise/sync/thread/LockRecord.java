package dev.mortise.sync.thread;

/**
 * The layout of a lock record. Every acquisition, recursive or not, has one, in its frame or in the
 * spill area of its stack, and the records of a thread form a chain from {@link
 * LockThread#topRecord}. The records of one object are always released newest first, so the oldest
 * one stands for the lock and no strategy needs a recursion count.
 */
public final class LockRecord {
  public static final int BYTES = 24;

  /** Offset of the word that tells exit what to undo: a displaced mark or a strategy's own code. */
  public static final int SAVED = 0;

  public static final int OBJECT = 8;
  public static final int PREVIOUS = 16;

  /** The saved word of a recursive or biased acquisition: exit does not call the strategy. */
  public static final long NOTHING = 0;

  /** The saved word of an acquisition that took a monitor. No displaced mark has this tag. */
  public static final long MONITOR = 3;

  private LockRecord() {}
}
