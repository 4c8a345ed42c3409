package dev.mortise.heap;

import dev.mortise.heap.oop.Layout;
import java.util.List;

/** The object layouts, by the values of {@code --header} and {@code --references}. */
public final class Layouts {
  public static final String DEFAULT_HEADER = "classic64";
  public static final String DEFAULT_REFERENCES = "direct";
  public static final List<String> HEADERS =
      List.of(DEFAULT_HEADER, "wide", "classic32", "compact");
  public static final List<String> REFERENCES = List.of(DEFAULT_REFERENCES, "handle");

  private Layouts() {}

  /** Returns the layout, or throws {@link VmConfigurationException} if there is no such one. */
  public static Layout named(String header, String references) {
    requireOneOf(HEADERS, header, "object header");
    requireOneOf(REFERENCES, references, "kind of reference");
    if (references.equals(DEFAULT_REFERENCES)) {
      return switch (header) {
        case "wide" -> Layout.Wide.INSTANCE;
        case "classic32" -> Layout.Classic32.INSTANCE;
        case "compact" -> Layout.Compact.INSTANCE;
        default -> Layout.Classic64.INSTANCE;
      };
    }
    if (!header.equals(DEFAULT_HEADER)) {
      throw new VmConfigurationException(
          "--references=handle cannot be combined with --header="
              + header
              + "; handles need the classic64 header");
    }
    return Layout.Handles.INSTANCE;
  }

  private static void requireOneOf(List<String> names, String name, String what) {
    if (!names.contains(name)) {
      throw new VmConfigurationException(
          "unknown " + what + " '" + name + "'; choose one of " + String.join(", ", names));
    }
  }
}
