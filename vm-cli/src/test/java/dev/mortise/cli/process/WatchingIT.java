package dev.mortise.cli.process;

import static dev.mortise.cli.process.Packaged.mortise;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The timeline, the log and the thread dump. */
@Timeout(120)
class WatchingIT {
  @TempDir Path folder;

  @Test
  void theTimelineHasEveryTransitionInItsOrderAndTheLogItsTopics() throws IOException {
    Path file = folder.resolve("trace.json");
    Outcome outcome =
        mortise(
                "run",
                "--lock=lightweight",
                "--trace-locks=" + file,
                "--trace-class=Shared,Gate",
                "--log=gc,class,compile,lock",
                "-Dmortise.compiler.synchronous=true",
                "-Dmortise.compiler.threshold=500",
                Observed.program("Known"),
                2000)
            .run();
    assertThat(outcome.out()).isEqualTo("6000\n");
    assertThat(outcome.err())
        .contains(
            "[gc] full collection (request)",
            "[class] loaded java.lang.Object by 'bootstrap'",
            "[class] loaded Known$Gate by 'app'",
            "[compile] compiled Known$Own.",
            "[lock] \"late\" inflated a Known$Gate");

    List<JsonNode> events =
        new ObjectMapper().readTree(file.toFile()).get("traceEvents").valueStream().toList();
    assertThat(events)
        .filteredOn(event -> event.get("name").asText().startsWith("holding Known$Shared"))
        .hasSize(6000);
    assertThat(events)
        .filteredOn(event -> event.get("name").asText().startsWith("blocked on Known$Gate"))
        .singleElement()
        .satisfies(span -> assertThat(span.at("/args/site").asText()).isEqualTo("Known.pass:83"));
    assertThat(events)
        .anyMatch(event -> event.at("/args/name").asText().equals("late"))
        .noneMatch(event -> event.get("name").asText().contains("Known$Own"));

    String mark = "unlocked (no hash, age 0) 0x1";
    for (JsonNode event : events) {
      String[] change = event.at("/args/detail").asText().split(" -> ", -1);
      if (change.length == 2 && event.get("name").asText().contains("Known$Shared")) {
        assertThat(change[0]).isEqualTo(mark);
        mark = change[1];
      }
    }
  }

  @Test
  void sigquitPrintsAThreadDumpEachTimeAndTheProgramGoesOn() throws Exception {
    Command.Running stuck = mortise("run", Observed.program("Stuck")).start();
    Path out = stuck.folder().resolve("out");
    try {
      awaitText(stuck, "stuck\n", 1);
      for (int dumps = 1; dumps <= 2; dumps++) {
        Command.of("sh", "-c", "kill -QUIT " + stuck.process().pid()).succeed();
        awaitText(stuck, "Found 1 deadlock.", dumps);
      }
      assertThat(Files.readString(out).replaceAll("0x\\p{XDigit}{16}", "ADDRESS"))
          .contains(
              "Full thread dump Mortise VM",
              "waiting for monitor entry\n   java.lang.Thread.State: BLOCKED (on object monitor)\n",
              "\tat Stuck.lambda$main$1(Stuck.java:20)\n\t- waiting to lock <ADDRESS>",
              "(a java.lang.Class for Stuck)",
              "(Native Method)\n\t- waiting on <ADDRESS> (a Stuck)",
              "\t- parking to wait for  <ADDRESS> (a"
                  + " java.util.concurrent.locks.ReentrantLock$NonfairSync)",
              "\towner: \"main\"\n\tentry list: \"rival\"",
              "\towner: none\n\twait set: \"waiter\"",
              "\"main\":\n"
                  + "  waiting for ownable synchronizer ADDRESS, (a"
                  + " java.util.concurrent.locks.ReentrantLock$NonfairSync),\n"
                  + "  which is held by \"rival\"");
    } finally {
      stuck.process().destroyForcibly();
    }
  }

  private static void awaitText(Command.Running program, String text, int times)
      throws IOException, InterruptedException {
    while (Files.readString(program.folder().resolve("out")).split(text, -1).length <= times) {
      assertThat(program.process().isAlive()).as(program.errorsSoFar()).isTrue();
      Thread.sleep(20);
    }
  }
}
