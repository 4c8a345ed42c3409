package dev.mortise.sync.event;

/** What a bias stood in the way of. */
public enum RevocationCause {
  ENTER,
  HASH,
  WAIT,
  NOTIFY
}
