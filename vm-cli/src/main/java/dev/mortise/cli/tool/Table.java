package dev.mortise.cli.tool;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Text in columns. */
public final class Table {
  private final String alignments;
  private final List<List<String>> rows = new ArrayList<>();

  /** One letter for each column: {@code l} aligns it to the left and {@code r} to the right. */
  public Table(String alignments) {
    this.alignments = alignments;
  }

  /** Adds a row; a whole number is shown with its thousands apart. */
  public void add(Object... cells) {
    rows.add(Stream.of(cells).map(Table::text).toList());
  }

  public List<List<String>> rows() {
    return List.copyOf(rows);
  }

  private static String text(Object cell) {
    return cell instanceof Long || cell instanceof Integer
        ? String.format(Locale.ROOT, "%,d", ((Number) cell).longValue())
        : Names.printable(cell.toString());
  }

  /** Each line is indented, and ends in a line feed. */
  @Override
  public String toString() {
    int[] widths = new int[alignments.length()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], i < row.size() ? row.get(i).length() : 0));
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        String padding = " ".repeat(widths[i] - row.get(i).length());
        line.append("  ")
            .append(alignments.charAt(i) == 'l' ? row.get(i) + padding : padding + row.get(i));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }
}
