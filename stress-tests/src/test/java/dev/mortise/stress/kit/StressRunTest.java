package dev.mortise.stress.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.stress.jcstress.Exclusion;
import dev.mortise.sync.SyncModule;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The runner has its own time-out. {@code -Psoak} gives each strategy long forks of its own. */
class StressRunTest {
  private static final Duration TIME_PER_RACE =
      Duration.ofMillis(Long.getLong("mortise.stress.millis", 2_500));
  private static final boolean SEPARATE_FORKS = Boolean.getBoolean("mortise.stress.separately");

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  static Stream<List<String>> strategies() {
    List<String> all = List.copyOf(SyncModule.builtInNames());
    return SEPARATE_FORKS ? all.stream().map(List::of) : Stream.of(all);
  }

  @ParameterizedTest
  @MethodSource("strategies")
  void everyRaceRunsAndPassesUnderEveryStrategy(List<String> strategies) throws Exception {
    assertThat(StressRun.allRaces()).hasSizeGreaterThanOrEqualTo(11);
    List<RaceResult> results =
        new StressRun(StressRun.allRaces(), strategies, List.of(), TIME_PER_RACE).run(folder);
    assertThat(results).hasSize(StressRun.allRaces().size() * strategies.size());
    assertThat(results)
        .as("see %s", folder.resolve(StressRun.LOG))
        .filteredOn(result -> !result.passed())
        .isEmpty();
  }

  @Test
  void aMutexThatExcludesNobodyIsRejected() throws Exception {
    List<RaceResult> results =
        new StressRun(
                List.of(Exclusion.class.getName()),
                List.of("open-door"),
                List.of(OpenDoor.class.getName()),
                Duration.ofSeconds(1))
            .run(folder);
    assertThat(results)
        .singleElement()
        .extracting(RaceResult::faults)
        .asString()
        .contains("Both threads were inside at once");
  }

  @Test
  void aRaceWithNoSamplesFails() {
    assertThat(StressRun.judge(Exclusion.class.getName(), "biased", List.of()).faults())
        .containsExactly("the race did not run");
  }
}
