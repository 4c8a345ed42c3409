package dev.mortise.cli.launch;

import java.util.Collection;

/** A fault of the user's input, reported as one line and an exit code, with no stack trace. */
public final class LaunchException extends RuntimeException {
  public static final int FAILURE = 1;
  public static final int WRONG_USAGE = 2;

  private final int exitCode;

  private LaunchException(String message, int exitCode) {
    super(message);
    this.exitCode = exitCode;
  }

  /** The command line itself is wrong. */
  public static LaunchException usage(String message) {
    return new LaunchException(message, WRONG_USAGE);
  }

  /** The command line names something that is not among the choices. */
  public static LaunchException unknown(String kind, String name, Collection<String> choices) {
    return usage("unknown " + kind + " '" + name + "'; choose from " + String.join(", ", choices));
  }

  /** The command line is well formed, but something that it names cannot be used. */
  public static LaunchException failure(String message) {
    return new LaunchException(message, FAILURE);
  }

  public int exitCode() {
    return exitCode;
  }
}
