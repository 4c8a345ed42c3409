package dev.mortise.cli.option;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code --plugin}. */
public final class PluginOption {
  @Option(names = "--plugin", paramLabel = "JAR", description = "A plug-in. May be repeated.")
  private List<Path> jars = List.of();

  public List<Path> jars() {
    return jars;
  }

  /** The same, for a command line of {@code run}. */
  public List<String> arguments() {
    return jars.stream().map(jar -> "--plugin=" + jar).toList();
  }
}
