package dev.mortise.cli.launch;

import java.util.List;

/**
 * The program that a command line names.
 *
 * @param name a class, the path of a jar or of a source file, or {@code module[/class]}
 */
public record Target(Kind kind, String name, List<String> arguments) {
  /** The four ways to name a program. */
  public enum Kind {
    CLASS,
    JAR,
    MODULE,
    SOURCE
  }
}
