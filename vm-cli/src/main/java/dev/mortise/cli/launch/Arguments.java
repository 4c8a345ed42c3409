package dev.mortise.cli.launch;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * The unread part of a command line. An {@code @file} is opened only when it is reached, so the
 * program's own arguments are never expanded.
 */
final class Arguments {
  private final Deque<String> fromFile = new ArrayDeque<>();
  private final Deque<String> typed;
  private boolean expandFiles = true;

  Arguments(List<String> typed) {
    this.typed = new ArrayDeque<>(typed);
  }

  void stopExpandingFiles() {
    expandFiles = false;
  }

  boolean hasNext() {
    while (fromFile.isEmpty() && expandFiles && !typed.isEmpty() && isMarked(typed.getFirst())) {
      String name = typed.removeFirst().substring(1);
      if (name.startsWith("@")) {
        fromFile.add(name);
      } else {
        fromFile.addAll(ArgumentFile.split(TextFiles.read(Path.of(name), "argument file")));
      }
    }
    return !fromFile.isEmpty() || !typed.isEmpty();
  }

  /** Call only after {@link #hasNext} has said yes. */
  String next() {
    return fromFile.isEmpty() ? typed.removeFirst() : fromFile.removeFirst();
  }

  /** The argument that an option such as {@code -cp} needs after it. */
  String valueOf(String option) {
    if (!hasNext()) {
      throw LaunchException.usage(option + " needs a value");
    }
    return next();
  }

  /** Everything that is left, as it was written. */
  List<String> rest() {
    List<String> rest = new ArrayList<>(fromFile);
    rest.addAll(typed);
    return rest;
  }

  private static boolean isMarked(String argument) {
    return argument.length() > 1 && argument.charAt(0) == '@';
  }
}
