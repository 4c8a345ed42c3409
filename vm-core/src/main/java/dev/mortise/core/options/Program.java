package dev.mortise.core.options;

import java.util.List;

/**
 * The program that a VM runs.
 *
 * @param name a class name, the path of a jar, or {@code module[/class]}, according to the kind
 * @param arguments what {@code main} receives
 */
public record Program(Kind kind, String name, List<String> arguments) {
  /** How the main class is found. */
  public enum Kind {
    CLASS,
    JAR,
    MODULE
  }

  public Program {
    arguments = List.copyOf(arguments);
  }

  /** A class on the VM's class path, by its binary name. */
  public static Program ofClass(String name, String... arguments) {
    return new Program(Kind.CLASS, name, List.of(arguments));
  }
}
