package dev.mortise.core.explore;

/** A program cannot be explored, for the reason in the message. Its VM is of no further use. */
public final class ExplorationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ExplorationException(String message) {
    super(message);
  }
}
