package dev.mortise.stress.benchmark;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** Strings, patterns and files. */
final class Text {
  private static final Pattern ENTRY =
      Pattern.compile("(\\w+)@([a-z]+)\\d*\\.(org|net) paid (\\d+)");

  private Text() {}

  private static String line(int i) {
    return "user"
        + i * 31
        + "@site"
        + i % 17
        + (i % 3 == 0 ? ".org" : ".net")
        + " paid "
        + i % 1000;
  }

  static long strings() {
    Map<String, Integer> counts = new HashMap<>();
    StringBuilder all = new StringBuilder();
    long sum = 0;
    for (int i = 0; i < 6000; i++) {
      String line = line(i);
      String site = line.substring(line.indexOf('@') + 1, line.indexOf(" paid"));
      counts.merge(site.toUpperCase(Locale.ROOT), 1, Integer::sum);
      sum +=
          Integer.parseInt(line.substring(line.lastIndexOf(' ') + 1))
              + (line.compareTo(site) < 0 ? 0L : 1L);
      all.append(line.replace('a', 'o')).append(i).append('\n');
    }
    for (int i = 0; i < all.length(); i++) {
      sum += all.charAt(i);
    }
    return sum + counts.hashCode() + all.toString().hashCode();
  }

  static long regex() {
    long sum = 0;
    for (int i = 0; i < 3000; i++) {
      Matcher matcher = ENTRY.matcher("at noon " + line(i) + " in cash");
      if (matcher.find()) {
        sum += matcher.group(1).length() + Integer.parseInt(matcher.group(4));
      }
    }
    return sum;
  }

  static long io() throws IOException {
    Path file = Files.createTempFile("benchmark", ".txt");
    try {
      try (BufferedWriter out = Files.newBufferedWriter(file)) {
        for (int i = 0; i < 10_000; i++) {
          out.write(line(i));
          out.newLine();
        }
      }
      CRC32 crc = new CRC32();
      crc.update(Files.readAllBytes(file));
      try (BufferedReader in = Files.newBufferedReader(file)) {
        return crc.getValue() + in.lines().mapToInt(String::length).sum();
      }
    } finally {
      Files.delete(file);
    }
  }
}
