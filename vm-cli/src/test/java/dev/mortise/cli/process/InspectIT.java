package dev.mortise.cli.process;

import static dev.mortise.cli.process.Packaged.mortise;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.memory.Memory;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InspectIT {
  @Test
  void theLayoutIsHotSpots() {
    String layout =
        mortise("inspect", "layout", "java.util.concurrent.ConcurrentHashMap.TreeBin").succeed();
    Class<?> treeBin =
        Stream.of(ConcurrentHashMap.class.getDeclaredClasses())
            .filter(type -> type.getSimpleName().equals("TreeBin"))
            .findFirst()
            .orElseThrow();
    for (Class<?> owner : List.of(treeBin, treeBin.getSuperclass())) {
      for (Field field : owner.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          assertThat(layout)
              .containsPattern(
                  "\n +"
                      + Memory.UNSAFE.objectFieldOffset(field)
                      + " .*"
                      + owner.getSimpleName()
                      + "."
                      + field.getName()
                      + "\n");
        }
      }
    }
    assertThat(layout).contains("48 bytes, of which 0 are gaps and 4 padding");
  }

  @Test
  void aMarkIsReadByTheChosenStrategy() {
    assertThat(mortise("inspect", "--lock=lock-stack", "mark", "0xabcd28").succeed())
        .contains("fast-locked (hash 0xabcd, age 5)")
        .containsPattern("6-3 +age +0x5 +0101\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          layout --header=wide [J              | 8 8 (klass pointer)   | 24 bytes, and 8
          layout --header=compact [I           | with the klass)       | 12 bytes, and 4
          layout --references=handle [I        | 8 4 (handle)          | 16 more bytes
          mark --header=classic32 0xffffff85   | 31-9 thread 0x7fffff  | 8-7 epoch 0x3
          mark --header=compact 0x1fea4c8d6802 | 63-42 klass 0x7       | table (hash 0x7d4991ad
          """)
  void eachObjectModelShows(String line, String first, String second) {
    assertThat(mortise("inspect", List.of(line.split(" "))).succeed().replaceAll(" +", " "))
        .contains(first, second);
  }

  @Test
  void aScriptLooksInsideAStoppedProgram() {
    String script =
        """
        \uFEFFframes\r
        frame
        # A comment, and then an empty line.

        frame 1
        gc
        object ledger.entries
        object Ledger.open.entries[1]
        methods Ledger
        constants Ledger
        vtable Ledger
        histogram Ledger*
        threads
        continue
        frame
        object 0x8
        object ledger
        frame 99
        nonsense
        quit
        """;
    Outcome outcome =
        mortise("inspect", "--at=Ledger.java:18", Observed.program("Ledger")).input(script).run();
    assertThat(outcome.out().replaceAll(" +", " "))
        .containsSubsequence(
            "Stopped \"main\" at Ledger.book(Ledger.java:18)",
            "* 0 Ledger.book(Ledger.java:18), bci 0, lock records: 1",
            " amount long 5000000000\n rate double 0.5\n",
            " round int 0\n",
            " operand 1 int 7\n",
            "in the survivor space",
            "[1] Ledger$Entry@",
            "Ledger$Entry.note java.lang.String@",
            "\"rent\"",
            " 1 0 int book(long, double)\n 0 0 void run()\n",
            "Fieldref Ledger.entries:[LLedger$Entry; => offset 12 in Ledger",
            "itable for java.lang.Runnable\n 0 void run() Ledger\n",
            " 2 32 Ledger$Entry\n",
            "main RUNNABLE Ledger.book(Ledger.java:18)",
            " amount long 5000000001\n")
        .doesNotContain("booked 16");
    assertThat(outcome.err().lines())
        .containsExactly(
            "mortise: no reachable object is at 0x8",
            "mortise: no variable of this frame, and no static field, starts ledger",
            "mortise: this thread has no frame 99",
            "mortise: unknown command 'nonsense'; try help");
    assertThat(outcome.exitCode()).isEqualTo(1);
  }

  @Test
  void aPlaceThatIsNeverReachedIsReported() {
    assertThat(mortise("inspect", "--lock=fair", "--at=Ledger:1", Observed.program("Ledger")).run())
        .isEqualTo(new Outcome(1, "booked 16\n", "mortise: the program never reached Ledger:1\n"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          inspect                         | 2 | name what to inspect
          inspect --at=Main Main          | 2 | --at needs Class:line
          inspect mark 12                 | 2 | hexadecimal digits
          inspect vtable no.Such          | 1 | cannot find the class no.Such
          run --log=gc,nope Main          | 2 | unknown log topic 'nope'
          run --profile=no/such.json Main | 1 | cannot write no/such.json
          run --trace-locks=no/such Main  | 1 | cannot write no/such
          """)
  void aMistakeGetsOneClearLine(String line, int exitCode, String message) {
    Outcome outcome = mortise(List.of(line.split(" "))).run();
    assertThat(outcome.err()).hasLineCount(1).contains(message);
    assertThat(outcome.exitCode()).isEqualTo(exitCode);
  }
}
