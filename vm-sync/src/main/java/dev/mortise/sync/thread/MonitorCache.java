package dev.mortise.sync.thread;

/** Free monitors set aside for one thread, so that an inflation seldom visits the shared pool. */
public final class MonitorCache {
  /** Monitor indexes; the first {@link #size} are free. */
  public int[] indexes = {};

  public int size;

  /** The pool's sweep count when the cache was filled. A sweep takes every cached monitor back. */
  public long sweeps;
}
