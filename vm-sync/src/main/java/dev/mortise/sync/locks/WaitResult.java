package dev.mortise.sync.locks;

/** How {@link Locks#await} ended. */
public enum WaitResult {
  /** Notified, or out of time. */
  RETURNED,
  /** The interrupt flag has been cleared, and the caller throws InterruptedException. */
  INTERRUPTED,
  /** Nothing happened, and the caller throws IllegalMonitorStateException. */
  NOT_OWNER
}
