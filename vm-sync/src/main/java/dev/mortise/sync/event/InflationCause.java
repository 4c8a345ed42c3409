package dev.mortise.sync.event;

/** Why an object got a monitor. */
public enum InflationCause {
  /** The strategy has no cheaper way to lock. */
  ENTER,
  CONTENTION,
  WAIT,
  HASH,
  /** A lock stack was full, or a lock was entered again with another on top of it. */
  NESTING
}
