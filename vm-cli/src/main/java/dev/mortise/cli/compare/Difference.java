package dev.mortise.cli.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The first line in which two outputs differ, with what each has there. */
record Difference(long line, String odd, String usual) {
  /** How many bytes of a long line are quoted on each side of the first that differs. */
  private static final int CONTEXT = 60;

  static Difference between(Path odd, Path usual) throws IOException {
    long mismatch = Files.mismatch(odd, usual);
    long line = 1;
    long lineStart = 0;
    try (InputStream common = new BufferedInputStream(Files.newInputStream(odd))) {
      for (long read = 1; read <= mismatch; read++) {
        if (common.read() == '\n') {
          line++;
          lineStart = read;
        }
      }
    }
    long from = Math.max(lineStart, mismatch - CONTEXT);
    String lead = from > lineStart ? "..." : "";
    return new Difference(line, quote(odd, from, lead), quote(usual, from, lead));
  }

  /** As in {@code line 3 has "5" where biased has "4"}. */
  String describe(String usualSource) {
    String text = "line " + line + " has " + odd + " where " + usualSource + " has " + usual;
    return odd.equals(usual) ? "line " + line + " differs in bytes that do not print" : text;
  }

  private static String quote(Path file, long from, String lead) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(from);
      byte[] bytes = in.readNBytes(2 * CONTEXT);
      if (bytes.length == 0) {
        return "nothing";
      }
      String[] lines = new String(bytes, UTF_8).split("\n", 2);
      String tail = lines.length == 1 && in.read() >= 0 ? "..." : "";
      return '"' + lead + ChildVm.quotable(lines[0]) + tail + '"';
    }
  }
}
