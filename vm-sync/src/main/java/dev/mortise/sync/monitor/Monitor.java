package dev.mortise.sync.monitor;

/**
 * The layout of a monitor: two cache lines of raw words. The first has all that an uncontended
 * enter and exit touch.
 */
final class Monitor {
  static final int BYTES = 128;

  /** The object, as a weak reference; 0 while the monitor is free. */
  static final int OBJECT = 0;

  /** The owner's thread index, {@link #NOBODY} or {@link #ANONYMOUS}. Serves to spot re-entry. */
  static final int OWNER = 8;

  static final int MUTEX = 16;

  /** The object's displaced mark, with its hash and age. */
  static final int HEADER = MUTEX + Mutex.WORDS * Long.BYTES;

  /** How many threads are queued, waiting or installing a hash; or {@link #CLOSED}. */
  static final int PINS = HEADER + 8;

  /** The thread index of the oldest waiter, or 0. Guarded by the mutex. */
  static final int WAITERS = PINS + 8;

  /** Counts the uses of this monitor, so that a reader can tell that it was reused meanwhile. */
  static final int GENERATION = WAITERS + 8;

  /** The next monitor of its chain in the {@link MonitorTable}, if there is a table. */
  static final int NEXT = GENERATION + 8;

  static final long NOBODY = 0;

  /** Inflated while held in some cheaper way: the owner is whoever has a lock record for it. */
  static final long ANONYMOUS = -1;

  static final long CLOSED = -1;

  private Monitor() {}
}
