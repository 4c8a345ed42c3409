package dev.mortise.cli.launch;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The one thing that {@code java} does to a class path before the VM sees it. */
final class ClassPath {
  private ClassPath() {}

  /** Replaces each {@code folder/*} with the folder's jars, in order of name. */
  static String expandWildcards(String classPath) {
    List<String> entries = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      boolean wildcard = (entry.equals("*") || entry.endsWith("/*")) && !new File(entry).exists();
      List<String> jars = wildcard ? jarsIn(entry.substring(0, entry.length() - 1)) : List.of();
      entries.addAll(jars.isEmpty() ? List.of(entry) : jars);
    }
    return String.join(File.pathSeparator, entries);
  }

  private static List<String> jarsIn(String folderPrefix) {
    String[] names = new File(folderPrefix + ".").list();
    if (names == null) {
      return List.of();
    }
    Arrays.sort(names);
    List<String> jars = new ArrayList<>();
    for (String name : names) {
      if ((name.endsWith(".jar") || name.endsWith(".JAR")) && !name.contains(File.pathSeparator)) {
        jars.add(folderPrefix + name);
      }
    }
    return jars;
  }
}
