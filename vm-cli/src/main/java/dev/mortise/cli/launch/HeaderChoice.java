package dev.mortise.cli.launch;

import dev.mortise.heap.Layouts;
import org.jspecify.annotations.Nullable;

/** The object header that a command line asks for, by {@code --header} or by HotSpot's flags. */
final class HeaderChoice {
  private @Nullable String named;
  private boolean compactHeaders;
  private boolean wideReferences;
  private boolean wideKlassPointers;

  void name(String header) {
    named = header;
  }

  /** Takes the option if it is one of HotSpot's flags for the layout of objects. */
  boolean accept(String option) {
    boolean on = option.startsWith("-XX:+");
    switch (option) {
      case "-XX:+UseCompactObjectHeaders", "-XX:-UseCompactObjectHeaders" -> compactHeaders = on;
      case "-XX:+UseCompressedOops", "-XX:-UseCompressedOops" -> wideReferences = !on;
      case "-XX:+UseCompressedClassPointers", "-XX:-UseCompressedClassPointers" ->
          wideKlassPointers = !on;
      default -> {
        return false;
      }
    }
    return true;
  }

  String header() {
    if (wideReferences || wideKlassPointers) {
      String flag = wideReferences ? "-XX:-UseCompressedOops" : "-XX:-UseCompressedClassPointers";
      if (compactHeaders) {
        throw LaunchException.usage("-XX:+UseCompactObjectHeaders cannot be combined with " + flag);
      }
      return chosenBy(flag, "wide");
    }
    if (compactHeaders) {
      return chosenBy("-XX:+UseCompactObjectHeaders", "compact");
    }
    return named != null ? named : Layouts.DEFAULT_HEADER;
  }

  private String chosenBy(String flag, String header) {
    if (named != null && !named.equals(header)) {
      throw LaunchException.usage(flag + " cannot be combined with --header=" + named);
    }
    return header;
  }
}
