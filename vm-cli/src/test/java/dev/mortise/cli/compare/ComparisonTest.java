package dev.mortise.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mortise.cli.compare.result.Contender;
import dev.mortise.cli.compare.result.Contest;
import dev.mortise.cli.compare.result.Scenario;
import dev.mortise.cli.compare.result.Trial;
import dev.mortise.stress.workload.WorkloadKind;
import dev.mortise.sync.event.LockCounts;
import java.io.IOException;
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

  private Plan plan() {
    return new Plan(2, Duration.ofSeconds(3), folder);
  }

  private Contest compare(String... scripts) throws IOException, InterruptedException {
    List<Contender> contenders =
        Stream.of(scripts).map(script -> vm(script, REPORT + script)).toList();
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
