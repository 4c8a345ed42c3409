package dev.mortise.cli.compare.report;

import static java.util.stream.Collectors.joining;

import dev.mortise.cli.compare.result.Contest;
import java.util.List;

/** The results for a terminal. */
public final class TextReport {
  private static final String INDENT = "  ";

  private TextReport() {}

  public static String render(List<Contest> contests) {
    return Section.of(contests).stream().map(TextReport::render).collect(joining("\n"));
  }

  private static String render(Section section) {
    StringBuilder text = new StringBuilder(section.title()).append('\n');
    section.rows().forEach(row -> text.append(line(row, section.rows())).append('\n'));
    section.verdict().forEach(sentence -> text.append(INDENT).append(sentence).append('\n'));
    return text.toString();
  }

  /** The first column is aligned to the left, and the others to the right. */
  private static String line(List<String> row, List<List<String>> table) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < row.size(); column++) {
      String cell = row.get(column);
      String padding = " ".repeat(width(table, column) - cell.length());
      line.append(INDENT).append(column == 0 ? cell + padding : padding + cell);
    }
    return line.toString();
  }

  private static int width(List<List<String>> table, int column) {
    return table.stream().mapToInt(row -> row.get(column).length()).max().orElse(0);
  }
}
