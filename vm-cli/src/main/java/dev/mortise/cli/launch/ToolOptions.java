package dev.mortise.cli.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tools that a command line asks to have watch its run.
 *
 * @param profileFile where the profile goes as JSON, in place of a table on standard error
 * @param traceFile where the trace goes, in place of standard error
 * @param tracedClasses patterns of class names; none stands for every class
 * @param stops the values of {@code --at}, which only {@code inspect} takes
 */
public record ToolOptions(
    boolean profile,
    Optional<Path> profileFile,
    boolean trace,
    Optional<Path> traceFile,
    List<String> tracedClasses,
    Set<String> logTopics,
    List<String> stops) {
  private static final List<String> LOG_TOPICS = List.of("gc", "class", "compile", "lock");

  public boolean isEmpty() {
    return !profile && !trace && logTopics.isEmpty() && stops.isEmpty();
  }

  /** Reads these options from among the others. */
  static final class Reader {
    private final List<String> tracedClasses = new ArrayList<>();
    private final Set<String> logTopics = new LinkedHashSet<>();
    private final List<String> stops = new ArrayList<>();
    private boolean profile;
    private boolean trace;
    private @Nullable Path profileFile;
    private @Nullable Path traceFile;

    /** Takes the option if it is one of these. */
    boolean accept(String name, @Nullable String value) {
      switch (name) {
        case "--profile" -> {
          profile = true;
          profileFile = file(name, value);
        }
        case "--trace-locks" -> {
          trace = true;
          traceFile = file(name, value);
        }
        case "--trace-class" -> tracedClasses.addAll(list(name, value));
        case "--at" -> stops.addAll(list(name, value));
        case "--log" -> logTopics.addAll(list(name, value));
        default -> {
          return false;
        }
      }
      return true;
    }

    private static @Nullable Path file(String name, @Nullable String value) {
      if ("".equals(value)) {
        throw LaunchException.usage(name + "= needs the name of a file");
      }
      return value == null ? null : Path.of(value);
    }

    private static List<String> list(String name, @Nullable String value) {
      List<String> items = List.of((value == null ? "" : value).split(",", -1));
      if (items.contains("")) {
        throw LaunchException.usage(name + " needs a list of names, as in " + name + "=A,B");
      }
      return items;
    }

    ToolOptions finish() {
      for (String topic : logTopics) {
        if (!LOG_TOPICS.contains(topic)) {
          throw LaunchException.unknown("log topic", topic, LOG_TOPICS);
        }
      }
      // A filter makes sense only for a trace, so it asks for one.
      return new ToolOptions(
          profile,
          Optional.ofNullable(profileFile),
          trace || !tracedClasses.isEmpty(),
          Optional.ofNullable(traceFile),
          tracedClasses,
          logTopics,
          stops);
    }
  }
}
