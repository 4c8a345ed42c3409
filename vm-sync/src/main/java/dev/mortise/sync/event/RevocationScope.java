package dev.mortise.sync.event;

/** How many biases one revocation ended. */
public enum RevocationScope {
  OBJECT,
  /** Every bias of one thread on an object that it did not hold. */
  THREAD,
  /** Every bias on an unheld instance of one class; the class stays biasable. */
  BULK_REBIAS,
  /** Every bias on an instance of one class, for good. */
  BULK_REVOKE
}
