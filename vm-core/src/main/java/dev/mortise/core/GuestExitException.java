package dev.mortise.core;

/** The guest has exited, so a call cannot return. */
public final class GuestExitException extends RuntimeException {
  private final int exitCode;

  GuestExitException(int exitCode) {
    super("the guest exited with code " + exitCode);
    this.exitCode = exitCode;
  }

  /** What the guest passed to {@code System.exit} or {@code Runtime.halt}; 134 if the VM failed. */
  public int exitCode() {
    return exitCode;
  }
}
