package dev.mortise.cli.launch;

import java.util.ArrayList;
import java.util.List;

/**
 * Splits the text of a {@code java} argument file. White space separates arguments and {@code #}
 * starts a comment. Quotes group, up to the end of the line; inside them a backslash escapes the
 * next character or continues the line.
 */
final class ArgumentFile {
  private final String text;
  private int position;

  private ArgumentFile(String text) {
    this.text = text;
  }

  static List<String> split(String text) {
    return new ArgumentFile(text).arguments();
  }

  private List<String> arguments() {
    List<String> arguments = new ArrayList<>();
    for (skipSpace(); !atEnd(); skipSpace()) {
      if (peek() == '#') {
        skipLine();
      } else {
        arguments.add(argument());
      }
    }
    return arguments;
  }

  private String argument() {
    StringBuilder argument = new StringBuilder();
    while (!atEnd() && !isSpace(peek()) && peek() != '#') {
      char next = take();
      if (next == '"' || next == '\'') {
        appendQuoted(argument, next);
      } else {
        argument.append(next);
      }
    }
    return argument.toString();
  }

  private void appendQuoted(StringBuilder argument, char quote) {
    while (!atEnd() && !isLineEnd(peek())) {
      char next = take();
      if (next == quote) {
        return;
      }
      if (next != '\\' || atEnd()) {
        argument.append(next);
      } else if (isLineEnd(peek())) {
        skipSpace();
      } else {
        argument.append(unescape(take()));
      }
    }
  }

  private static char unescape(char escaped) {
    return switch (escaped) {
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'f' -> '\f';
      default -> escaped;
    };
  }

  private void skipSpace() {
    while (!atEnd() && isSpace(peek())) {
      position++;
    }
  }

  private void skipLine() {
    while (!atEnd() && !isLineEnd(peek())) {
      position++;
    }
  }

  private boolean atEnd() {
    return position == text.length();
  }

  private char peek() {
    return text.charAt(position);
  }

  private char take() {
    return text.charAt(position++);
  }

  private static boolean isSpace(char c) {
    return c == ' ' || c == '\t' || c == '\f' || isLineEnd(c);
  }

  private static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }
}
