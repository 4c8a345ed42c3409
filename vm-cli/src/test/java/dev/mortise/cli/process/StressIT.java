package dev.mortise.cli.process;

import static dev.mortise.cli.process.Packaged.mortise;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mortise.core.Mortise;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stress command on guest code. The other stages are tested in their own module. */
class StressIT {
  private static final String USER_TEST =
      """
      package mine;

      import org.openjdk.jcstress.annotations.*;
      import org.openjdk.jcstress.infra.results.*;

      @JCStressTest @State
      @Outcome(id = "%s", expect = Expect.ACCEPTABLE, desc = "as expected")
      @Outcome(expect = Expect.FORBIDDEN, desc = "not as expected")
      public class %s {
        int count;
        @Actor public synchronized void first() { count++; }
        @Actor public synchronized void second() { count++; }
        @Actor public synchronized void third() { count++; }
        @Arbiter public void check(I_Result result) { result.r1 = count; }
      }
      """;

  private static final String DEADLOCK =
      """
      package mine;

      import org.openjdk.jcstress.annotations.*;
      import org.openjdk.jcstress.infra.results.*;

      @JCStressTest @State
      @Outcome(id = "0", expect = Expect.ACCEPTABLE)
      public class Crosses {
        final java.util.concurrent.Phaser both = new java.util.concurrent.Phaser(2);
        void nest(Object outer, Object inner) {
          synchronized (outer) { both.arriveAndAwaitAdvance(); synchronized (inner) {} }
        }
        @Actor public void first() { nest(this, both); }
        @Actor public void second(I_Result result) { nest(both, this); }
      }
      """;

  @TempDir Path folder;

  @Test
  void exclusionAndVisibilityHoldInBothTiersUnderEveryStrategy() throws IOException {
    Path json = folder.resolve("stress.json");

    mortise("stress", "--only=interpreted,compiled", "--time=30s", "--json=" + json).succeed();

    JsonNode results = new ObjectMapper().readTree(json.toFile()).get("results");
    assertThat(results).hasSize(Mortise.lockNames().size() * 2 * 2);
    assertThat(results.findValuesAsText("result")).containsOnly("passed");
  }

  @Test
  void theUsersTestsAllRunAndAForbiddenOutcomeFails() throws IOException {
    Path classes = Files.createDirectory(folder.resolve("classes"));
    Command.jdk("javac")
        .with("-proc:full", "-cp", Packaged.BUILD.resolve("mortise.jar"), "-d", classes)
        .with(Files.writeString(folder.resolve("Crosses.java"), DEADLOCK))
        .with(Files.writeString(folder.resolve("Fails.java"), USER_TEST.formatted(4, "Fails")))
        .with(Files.writeString(folder.resolve("Holds.java"), USER_TEST.formatted(3, "Holds")))
        .succeed();
    Path jar = folder.resolve("my tests.jar");
    Command.jdk("jar").with("cf", jar, "-C", classes, ".").succeed();

    Outcome outcome = mortise("stress", "--lock=fair", "--only=compiled", "--time=3s", jar).run();

    assertThat(outcome.out()).contains("FAILED mine.Fails", "not as expected", "ok mine.Holds");
    assertThat(outcome.out())
        .contains("hang: a deadlock", "mine.Crosses.nest", "owned by")
        .doesNotContain("Reference Handler");
    assertThat(outcome.exitCode()).isEqualTo(1);
  }

  @Test
  void aSignalKeepsTheResultsSoFarAndLeavesNoProcess() throws Exception {
    Path json = folder.resolve("stress.json");
    Command.Running running =
        mortise("stress", "--lock=fair", "--only=races", "--time=30s", "--json=" + json).start();
    while (running.process().isAlive() && !running.errorsSoFar().contains(" 1/")) {
      Thread.sleep(20);
    }
    List<ProcessHandle> workers = running.process().descendants().toList();
    running.process().destroy();

    assertThat(running.await().out()).contains("cut short");
    assertThat(workers).isNotEmpty().noneMatch(ProcessHandle::isAlive);
    JsonNode root = new ObjectMapper().readTree(json.toFile());
    assertThat(root.get("passed").asBoolean()).isFalse();
    assertThat(root.at("/results/0/result").asText()).isEqualTo("passed");
  }

  @ParameterizedTest
  @CsvSource({
    "--time=soon, --time takes",
    "--only=all, unknown stage",
    "--lock=none, unknown lock"
  })
  void wrongUsageIsOneLine(String option, String message) {
    Outcome outcome = mortise("stress", option).run();

    assertThat(outcome.err()).contains(message).hasLineCount(1);
    assertThat(outcome.exitCode()).isEqualTo(2);
  }
}
