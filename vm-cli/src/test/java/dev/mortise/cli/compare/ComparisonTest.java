package dev.mortise.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.assertj.core.api.Assertions.within;

import dev.mortise.cli.compare.report.TextReport;
import dev.mortise.cli.compare.result.Contender;
import dev.mortise.cli.compare.result.Contest;
import dev.mortise.cli.compare.result.Scenario;
import dev.mortise.cli.compare.result.Trial;
import dev.mortise.stress.workload.WorkloadKind;
import dev.mortise.sync.event.LockCounts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Shell scripts stand in for VMs here, so that each way to misbehave can be staged. */
@Timeout(60)
class ComparisonTest {
  /** Writes the report that {@code run} would, with counters only if they were asked for. */
  private static final String REPORT =
      """
      for option; do
        case $option in
          --count-locks) counts='acquisitions=4 contended=3 inflations=2 revocations=1' ;;
          --report=*) echo "nanos=${counts:+9}500000000 ${counts:-}" >"${option#*=}" ;;
        esac
      done
      """;

  private static final String ANSWER =
      "n=$((n + 5)); echo nanos=2000 operations=100 fairness=1000 p99=1 max=2"
          + " acquisitions=$n contended=0 inflations=0 revocations=0";

  @TempDir Path folder;

  private static Contender vm(String name, String script) {
    return new Contender(name, false, List.of("sh", "-c", script, name));
  }

  private Plan plan() throws IOException {
    return new Plan(2, Duration.ofSeconds(3), Files.createDirectories(folder.resolve("scratch")));
  }

  private Contest compare(String... scripts) throws IOException, InterruptedException {
    List<Contender> contenders =
        Stream.of(scripts)
            .map(script -> vm("vm" + List.of(scripts).indexOf(script), REPORT + script))
            .toList();
    Contest contest = new Contest(Scenario.ofProgram("Main"), contenders);
    new ProgramComparison(contest, List.of("Main"), true, plan()).measure();
    return contest;
  }

  @Test
  void timedRunsCarryNoCountersAndTakeTurns() throws Exception {
    Path log = folder.resolve("log");

    Contest contest = compare("printf a >>'" + log + "'", "printf b >>'" + log + "'");

    assertThat(log).hasContent("ab" + "ba" + "ab");
    assertThat(contest.trials())
        .allSatisfy(
            trial -> {
              assertThat(trial.seconds()).containsExactly(0.5, 0.5);
              assertThat(trial.counts()).contains(new LockCounts(4, 3, 2, 1));
            });
  }

  @Test
  void aRunThatFailsHangsOrDiffersIsNeverRanked() throws Exception {
    Contest contest =
        compare(
            "echo a",
            "echo 'a'",
            "echo b",
            "echo $$",
            "echo 'Error: why' >&2; echo more >&2; exit 3",
            "sleep 50");

    assertThat(contest.trials())
        .map(Trial::status)
        .containsExactly("ok", "ok", "differs", "differs", "failed", "hung");
    assertThat(contest.trials().get(4).fault().orElseThrow().detail())
        .isEqualTo("exit code 3: Error: why");
    assertThat(contest.ranking()).hasSize(2);
  }

  @Test
  void anOddOutputIsKeptAndItsFirstDifferenceShown() throws Exception {
    String once = "'" + folder.resolve("once") + "'";
    Contest contest =
        compare(
            "echo same; echo sum 4",
            "echo same; if [ -e %s ]; then echo sum 4; else echo sum 5; fi; : >%<s"
                .formatted(once));

    assertThat(contest.trials().get(1).fault().orElseThrow().detail())
        .isEqualTo(
            "1 of its 3 runs printed something else: line 2 has \"sum 5\""
                + " where vm0 has \"sum 4\"");
    String kept = contest.notes().getFirst().replaceAll("The outputs are kept in (.*)\\.", "$1");
    try (Stream<Path> files = Files.list(Path.of(kept))) {
      assertThat(files.map(file -> contentOf(file.toFile())))
          .containsExactlyInAnyOrder("same\nsum 4\n", "same\nsum 4\n", "same\nsum 5\n");
    }
  }

  @Test
  void aDifferenceIsFoundInALongLineAtTheEndAndInALineBreak() throws IOException {
    String same = "x".repeat(1000);
    assertThat(difference(same + "A" + same, same + "B" + same))
        .matches("line 1 has \"[.]{3}x+Ax+[.]{3}\" where it has \"[.]{3}x+Bx+[.]{3}\"");
    assertThat(difference("a\n", "a\nb\n")).isEqualTo("line 2 has nothing where it has \"b\"");
    assertThat(difference("a\r\n", "a\n")).isEqualTo("line 1 differs in bytes that do not print");
  }

  private String difference(String odd, String usual) throws IOException {
    return Difference.between(
            Files.writeString(folder.resolve("odd"), odd),
            Files.writeString(folder.resolve("usual"), usual))
        .describe("it");
  }

  @Test
  void withNoMajorityNoOutputIsTrusted() throws Exception {
    assertThat(compare("echo a", "echo b").ranking()).isEmpty();
  }

  @Test
  void outputThatAlwaysVariesIsNotCompared() throws Exception {
    Contest contest = compare("echo $$", "echo a $$");

    assertThat(contest.ranking()).hasSize(2);
    assertThat(contest.notes()).singleElement().asString().contains("not compared");
  }

  @Test
  void theSlowestIsProfiledAloneWhenACounterExplainsItsGap() throws Exception {
    String serve =
        """
        n=0
        while read -r request; do
          n=$((n + %d))
          echo nanos=%d operations=100 fairness=1000 p99=1 max=2 \
            acquisitions=$n contended=0 inflations=$n revocations=0
        done
        for option; do
          case $option in --profile=*)
            echo '{"sites": [{"class": "Parcel", "method": "pack", "line": 7, "inflations": 48}]}' \
              >"${option#*=}"
          esac
        done
        """;
    Comparison comparison =
        new WorkloadComparison(
            List.of(Scenario.ofWorkload(WorkloadKind.HAND_OFF, 2, 0)),
            List.of(vm("quick", serve.formatted(1, 1000)), vm("slow", serve.formatted(50, 3000))),
            new WorkloadComparison.Timing(1, 0, 1, false),
            plan());

    comparison.measure();

    assertThat(TextReport.render(comparison.contests()))
        .contains("3.0 times as long, with 50 inflations against 1: 48 at Parcel.pack:7.");
    assertThat(comparison.contests().getFirst().trials().getFirst().sites()).isEmpty();
  }

  @Test
  void aVmThatFailsOneWorkloadStillRunsTheNext() throws Exception {
    String serve =
        "n=0; while read -r kind rest; do case $kind in HOT_LOCK) %s ;; esac; " + ANSWER + "; done";
    List<Contender> contenders =
        Stream.of(":", "exit 9", "sleep 50", "echo noise")
            .map(fault -> vm(fault, serve.formatted(fault)))
            .toList();
    List<Scenario> scenarios =
        List.of(
            Scenario.ofWorkload(WorkloadKind.HOT_LOCK, 2, 0),
            Scenario.ofWorkload(WorkloadKind.NESTED, 1, 0));
    Comparison comparison =
        new WorkloadComparison(
            scenarios, contenders, new WorkloadComparison.Timing(2, 80, 1, true), plan());

    comparison.measure();

    assertThat(comparison.contests().get(0).trials())
        .map(Trial::status)
        .containsExactly("ok", "failed", "hung", "failed");
    assertThat(comparison.contests().get(1).trials())
        .allSatisfy(
            trial -> {
              assertThat(trial.seconds())
                  .hasSize(2)
                  .allSatisfy(s -> assertThat(s).isCloseTo(0.02, within(1e-9)));
              assertThat(trial.counts()).contains(new LockCounts(5, 0, 0, 0));
            });
  }
}
