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

@Timeout(180)
class CompareIT {
  @TempDir Path folder;

  private Command compare(String options) {
    return mortise("compare", "--json=results.json", List.of(options.split(" "))).in(folder);
  }

  private JsonNode json() throws IOException {
    return new ObjectMapper().readTree(folder.resolve("results.json").toFile());
  }

  @Test
  void countsAProgramsLocksUnderEachStrategy() throws IOException {
    Files.writeString(
        folder.resolve("Waits.java"),
        """
        public class Waits {
          public static void main(String[] arguments) throws Exception {
            for (int i = 0; i < 100_000; i++) {
              Waits lock = new Waits();
              synchronized (lock) {
                if (i % 1000 == 0) {
                  lock.wait(1);
                }
              }
            }
          }
        }
        """);

    String table =
        compare("--runs=2 --locks=lightweight,heavyweight,hotspot --csv=results.csv Waits.java")
            .succeed();

    assertThat(table)
        .contains("vs hotspot", "lightweight", "heavyweight")
        .containsPattern("Waits.main:5 +Waits +wait and notify +100,000 ");
    assertThat(Files.readAllLines(folder.resolve("results.csv"))).hasSize(4);
    JsonNode results = json().get("results");
    assertThat(results)
        .hasSize(3)
        .allSatisfy(
            result ->
                assertThat(result.get("seconds"))
                    .hasSize(2)
                    .allMatch(sample -> sample.asDouble() >= 0.1));
    assertThat(results.at("/0/counters/acquisitions").asLong()).isBetween(100_000L, 120_000L);
    assertThat(results.at("/0/counters/inflations").asLong()).isBetween(100L, 1000L);
    assertThat(results.at("/1/counters/inflations").asLong()).isGreaterThanOrEqualTo(100_000);
  }

  @Test
  void theObjectModelIsAnAxis() throws IOException {
    Files.writeString(
        folder.resolve("Base.java"),
        "void main() { IO.println(sun.misc.Unsafe.ARRAY_BYTE_BASE_OFFSET); }");

    Outcome outcome =
        compare("--runs=1 --locks=biased --headers=classic64,wide,compact Base.java").run();

    assertThat(outcome.err())
        .contains(
            "left out, because the lock strategy 'biased' cannot be combined with"
                + " --header=compact");
    assertThat(outcome.out())
        .as("each ran with its own layout")
        .contains("biased/classic64", "biased/wide", "\"16\"", "\"20\"");
    assertThat(json().findValuesAsText("header")).containsExactly("classic64", "wide");
    assertThat(json().findValuesAsText("lock")).containsExactly("biased", "biased");
  }

  @Test
  void runsEveryWorkloadAndCountsOnlyItsOwnLocks() throws IOException {
    String table =
        compare(
                "--locks=biased,hotspot --workloads=all --threads=2 --runs=2 --warm-up=0"
                    + " --sample=5")
            .succeed();

    assertThat(table).contains("hot-lock, 2 threads", "fairness", "summary");
    assertThat(json().get("results"))
        .hasSize(20)
        .allMatch(r -> r.get("status").asText().equals("ok"));
    assertThat(counter("nested", "acquisitions")).isBetween(399_000L, 401_000L);
    assertThat(counter("hot-lock", "acquisitions")).isBetween(99_000L, 101_000L);
    assertThat(counter("hand-off", "revocations")).isPositive();
  }

  private long counter(String workload, String name) throws IOException {
    return json()
        .get("results")
        .valueStream()
        .filter(result -> result.get("program").asText().equals(workload))
        .findFirst()
        .orElseThrow()
        .at("/counters/" + name)
        .asLong();
  }

  @Test
  void aSignalKeepsTheResultsSoFarAndLeavesNoProcess() throws Exception {
    Command.Running running =
        compare(
                "--locks=biased --workloads=nested,hot-lock --work=0,1,2,3 --warm-up=0 --runs=2"
                    + " --sample=500")
            .start();
    while (running.process().isAlive() && !running.errorsSoFar().contains("[2/")) {
      Thread.sleep(20);
    }
    List<ProcessHandle> children = running.process().descendants().toList();

    running.process().destroy();

    assertThat(running.await().out()).startsWith("nested: ");
    assertThat(children).isNotEmpty().noneMatch(ProcessHandle::isAlive);
    assertThat(json().get("complete").asBoolean()).isFalse();
    assertThat(json().at("/results/0/seconds")).hasSize(2);
  }
}
