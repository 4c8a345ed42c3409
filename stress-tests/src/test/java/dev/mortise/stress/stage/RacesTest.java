package dev.mortise.stress.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.stress.check.Verdict;
import dev.mortise.stress.jcstress.Exclusion;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One at a time, since a race wants the processors to itself. */
class RacesTest extends StageTestBase {
  @ParameterizedTest
  @MethodSource("strategies")
  void everyRacePasses(String lock) throws Exception {
    assertAllPass(lock, Stage.RACES, 4);
  }

  @Test
  void aMutexThatLetsEveryoneInIsRejected() throws Exception {
    Verdict verdict =
        run("open-door", Stage.RACES, List.of(Exclusion.class.getName()), 3).getFirst();

    assertThat(verdict.passed()).isFalse();
    assertThat(verdict.detail()).contains("Both threads were inside at once");
  }

  @Test
  void thereAreEnoughRaces() {
    assertThat(Stage.RACES.checks()).hasSizeGreaterThanOrEqualTo(25);
  }

  @Test
  void aTestThatCannotRunFailsAndTheNextOneRuns() throws Exception {
    List<String> checks = List.of("NoSuchTest", Exclusion.class.getName());

    List<Verdict> verdicts =
        new StageRun("biased", Stage.RACES, checks, false)
            .run(workers(), Duration.ZERO, folder, _ -> {});

    assertThat(verdicts).extracting(Verdict::passed).containsExactly(false, true);
  }
}
