package dev.mortise.cli.launch;

import dev.mortise.core.options.VmOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A command line in the form that {@code java} takes, with Mortise's own options, read and checked.
 *
 * @param vm what the options set, still open to change
 * @param lock the strategy, if the command line chose one
 * @param header the object header, chosen or not
 * @param references the kind of reference, chosen or not
 * @param javaOptions the VM options that HotSpot takes too, each with its value joined to it
 * @param ownOptions the VM options that only Mortise takes, apart from the strategy
 * @param plugins the jars of {@code --plugin}, which are among the own options too
 * @param classPath with its wildcards expanded
 * @param sourceRelease the value of {@code --source}
 * @param report how this run is measured
 */
public record JavaCommand(
    Action action,
    VmOptions.Builder vm,
    Optional<String> lock,
    String header,
    String references,
    List<String> javaOptions,
    List<String> ownOptions,
    List<Path> plugins,
    String classPath,
    Optional<String> sourceRelease,
    ReportOptions report,
    ToolOptions tools,
    Optional<Target> target) {

  /** What the command line asks for. */
  public enum Action {
    RUN,
    SHOW_VERSION_AND_RUN,
    /** {@code -version}, which by tradition writes to standard error. */
    VERSION_TO_ERROR,
    VERSION_TO_OUTPUT,
    HELP
  }

  /**
   * Reads a command line.
   *
   * @param environment supplies {@code CLASSPATH} and {@code MORTISE_JAVA_OPTIONS}
   * @throws LaunchException if an option is unknown or malformed
   */
  public static JavaCommand parse(List<String> arguments, Map<String, String> environment) {
    return new JavaCommandParser(arguments, environment).parse();
  }
}
