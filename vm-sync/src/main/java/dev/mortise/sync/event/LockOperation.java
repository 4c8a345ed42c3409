package dev.mortise.sync.event;

/** What a thread has asked of a lock. */
public enum LockOperation {
  /** The fast path of an enter. If it fails, {@link #ENTER} follows. */
  TRY_ENTER,
  ENTER,
  /** Starts twice if its fast path fails. */
  EXIT,
  WAIT,
  NOTIFY,
  /** An identity hash that is not there for the reading. */
  HASH
}
