package dev.mortise.core.verify;

/** Why a method is unsafe. {@link Verifier} adds where, and makes it a VerifyError. */
final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;

  Rejection(String fault) {
    this(fault, "");
  }

  Rejection(String fault, Type found, Object wanted) {
    this(fault, "Type " + found + " is not assignable to " + wanted);
  }

  private Rejection(String fault, String reason) {
    super(fault, null, false, false);
    this.reason = reason;
  }

  String reason() {
    return reason;
  }

  static void unless(boolean condition, String fault) {
    if (!condition) {
      throw new Rejection(fault);
    }
  }
}
