package dev.mortise.cli.process;

import static dev.mortise.cli.process.Packaged.mortise;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Each example, run by the command in its own opening comment, shows what that comment promises.
 */
class ExamplesIT {
  private static Outcome follow(String example) throws IOException {
    List<String> comment =
        Files.readAllLines(Observed.EXAMPLES.resolve(example + ".java")).stream()
            .dropWhile(line -> !line.startsWith("// ./mortise "))
            .takeWhile(line -> line.startsWith("// ") && !line.equals("// END"))
            .map(line -> line.substring("// ".length()))
            .toList();
    List<String> words = List.of(comment.getFirst().split(" "));
    return mortise(
            words.subList(1, words.indexOf("examples/" + example + ".java")),
            Observed.program(example))
        .input(String.join("\n", comment.subList(1, comment.size())))
        .run();
  }

  /** The kind of lock that each traced write of a mark leaves. */
  private static List<String> states(String trace) {
    return trace
        .lines()
        .filter(line -> line.contains(" -> "))
        .map(line -> line.replaceAll(".* -> (\\w+).*", "$1"))
        .toList();
  }

  @Test
  void twoInstancesShareOneKlass() throws IOException {
    String out = follow("SharedKlass").out();
    assertThat(out.lines().filter(line -> line.contains("(klass pointer)")).distinct())
        .singleElement()
        .asString()
        .contains("SharedKlass$Circle");
    assertThat(out)
        .containsPattern("16 +00 00 00 00 00 00 f0 3f +double +SharedKlass\\$Circle.radius +1.0\n")
        .containsPattern("12 +01 +boolean +SharedKlass\\$Shape.filled +true\n")
        .containsPattern("static int made +2 ")
        .containsPattern("double area\\(\\) +SharedKlass\\$Circle +overrides SharedKlass\\$Shape\n")
        .endsWith("true\n");
  }

  @Test
  void aLockGoesFromBiasedToThinToFatAndBack() throws IOException {
    String trace = follow("LockLife").err();
    assertThat(states(trace))
        .containsExactly(
            "biased",
            "unlocked",
            "thin",
            "unlocked",
            "thin",
            "inflating",
            "monitor",
            "unlocked",
            "thin",
            "unlocked");
    assertThat(trace)
        .containsPattern(
            "\\[third] inflated LockLife\\$Account@0x\\w+ at LockLife\\$Account.visit:6: because of"
                + " contention");
  }

  @Test
  void theTwentiethRevocationRebiasesInBulk() throws IOException {
    String trace = follow("BulkRebias").err();
    assertThat(trace.lines().filter(line -> line.endsWith("scope: object"))).hasSize(19);
    assertThat(trace).containsOnlyOnce("scope: bulk rebias");
    assertThat(trace.lines().filter(line -> line.matches(".*consumer.* -> biased .*epoch 1.*")))
        .hasSize(5);
  }

  @Test
  void anObjectAgesAndMoves() throws IOException {
    assertThat(follow("Ageing").out())
        .containsSubsequence(
            "in the eden space",
            "age 0",
            "in the survivor space",
            "age 1",
            "age 2",
            "in the old space",
            "1995");
  }

  @Test
  void inspectStopsAtADeadlock() throws IOException {
    Outcome outcome = follow("Deadlock");
    assertThat(outcome.out())
        .contains(
            "Found 1 deadlock.",
            "owner: \"left\"\n\tentry list: \"right\"",
            "owner: \"right\"\n\tentry list: \"left\"")
        .containsPattern(
            "first +Deadlock\\$Fork +(Deadlock\\$Fork@0x\\w+)\n(?s:.*)lock record +0x\\w+ +\\1, ");
    assertThat(outcome.exitCode()).isEqualTo(1);
  }
}
