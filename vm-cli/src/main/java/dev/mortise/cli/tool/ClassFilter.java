package dev.mortise.cli.tool;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Chooses classes by name. A star stands for any text, and the package or outer class may be left
 * out.
 */
public record ClassFilter(Pattern pattern) {
  /** With no names, every class passes. */
  public static ClassFilter of(List<String> names) {
    String choices =
        names.stream()
            .map(name -> Pattern.quote(name).replace("*", "\\E.*\\Q"))
            .collect(Collectors.joining("|"));
    return new ClassFilter(
        Pattern.compile(names.isEmpty() ? ".*" : "(.*[.$])?(" + choices + ")", Pattern.DOTALL));
  }

  public boolean accepts(String className) {
    return pattern.matcher(className).matches();
  }
}
