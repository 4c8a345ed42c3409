package dev.mortise.cli.launch;

import java.nio.file.Path;
import java.util.Optional;

/** Facts about the build of Mortise that this process runs. */
public final class Installation {
  private Installation() {}

  /** The script that starts this very build again. There is none outside the launcher. */
  public static Optional<String> startScript() {
    return Optional.ofNullable(System.getProperty("mortise.script"));
  }

  public static Path hostJdk() {
    return Path.of(System.getProperty("java.home"));
  }

  public static String version() {
    String version = Installation.class.getPackage().getImplementationVersion();
    return version == null ? "unpackaged" : version;
  }
}
