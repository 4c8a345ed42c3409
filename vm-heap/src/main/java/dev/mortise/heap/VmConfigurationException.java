package dev.mortise.heap;

/** The VM cannot start as it was asked to. The message is one line, written for the user. */
public final class VmConfigurationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public VmConfigurationException(String message) {
    super(message);
  }
}
