package dev.mortise.cli.launch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ArgumentFileTest {
  @Test
  void splitsOnWhiteSpaceAndDropsComments() {
    assertThat(ArgumentFile.split("-a\t-b # c d\r\n# e\r\n-f\r\n"))
        .containsExactly("-a", "-b", "-f");
  }

  @Test
  void quotesGroupAndMayStartInsideAnArgument() {
    assertThat(ArgumentFile.split("-Dx=\"a # b\"c 'it\"s' \"\""))
        .containsExactly("-Dx=a # bc", "it\"s", "");
  }

  @Test
  void aBackslashEscapesOnlyInsideQuotes() {
    assertThat(ArgumentFile.split("a\\n \"a\\n\\\\\"")).containsExactly("a\\n", "a\n\\");
  }

  @Test
  void aQuoteEndsWithItsLineUnlessTheLineIsContinued() {
    assertThat(ArgumentFile.split("\"a:\\\r\n    b\nc")).containsExactly("a:b", "c");
  }

  @Property(seed = "1", tries = 200)
  void anyArgumentsSurviveQuoting(@ForAll List<String> arguments) {
    String text = arguments.stream().map(ArgumentFileTest::quote).collect(joining("\n"));

    assertThat(ArgumentFile.split(text)).isEqualTo(arguments);
  }

  private static String quote(String argument) {
    String escaped = argument.replace("\\", "\\\\").replace("\"", "\\\"");
    return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + '"';
  }
}
