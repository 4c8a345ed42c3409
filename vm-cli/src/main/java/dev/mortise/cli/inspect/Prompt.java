package dev.mortise.cli.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.cli.tool.Names;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jspecify.annotations.Nullable;

/** Reads commands: at a terminal with history and completion, and otherwise as a script. */
final class Prompt {
  private static final String SIGN = "(mortise) ";

  private final BufferedReader script = new BufferedReader(new InputStreamReader(System.in, UTF_8));
  private @Nullable LineReader terminal;
  private @Nullable Stop stop;

  @SuppressWarnings("SystemConsoleNull") // JDK 25 again has no console without a terminal
  static boolean isScripted() {
    Console console = System.console();
    return console == null || !console.isTerminal();
  }

  /** The next command; empty once there will be no more. */
  Optional<String> read(Stop current) {
    stop = current;
    return isScripted() ? fromScript() : fromTerminal();
  }

  /** The command is echoed, so that the output reads as a dialogue. */
  private Optional<String> fromScript() {
    try {
      Optional<String> line =
          Optional.ofNullable(script.readLine()).map(text -> text.replace("\uFEFF", ""));
      line.ifPresent(text -> System.out.println(SIGN + text));
      return line;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Optional<String> fromTerminal() {
    if (terminal == null) {
      terminal =
          LineReaderBuilder.builder()
              .parser(new DefaultParser().escapeChars(null))
              .completer(
                  (_, line, candidates) ->
                      complete(line).map(word -> candidate(word, line)).forEach(candidates::add))
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .build();
    }
    try {
      return Optional.of(terminal.readLine(SIGN));
    } catch (UserInterruptException ctrlC) {
      // As in a shell, it first drops what was typed.
      return Optional.of(ctrlC.getPartialLine().isEmpty() ? Names.of(Question.QUIT) : "");
    } catch (EndOfFileException ctrlD) {
      return Optional.empty();
    }
  }

  /** No space follows an argument, since a path may go on. */
  private static Candidate candidate(String word, ParsedLine line) {
    return new Candidate(word, word, null, null, null, null, line.wordIndex() == 0);
  }

  private Stream<String> complete(ParsedLine line) {
    if (line.wordIndex() == 0) {
      return Stream.of(Question.values()).map(Names::of);
    }
    return Question.named(line.words().getFirst()).stream()
        .flatMap(question -> Objects.requireNonNull(stop).arguments(question, line.word()));
  }
}
