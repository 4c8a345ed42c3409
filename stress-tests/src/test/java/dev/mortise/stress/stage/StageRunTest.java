package dev.mortise.stress.stage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.Module;
import dev.mortise.stress.broken.BrokenModule;
import dev.mortise.stress.check.Verdict;
import dev.mortise.stress.jcstress.Exclusion;
import dev.mortise.sync.SyncModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Workers have time-outs of their own. {@code -Psoak} gives each stage minutes. */
class StageRunTest {
  private static final int TIME_FACTOR = Integer.getInteger("mortise.stress.factor", 1);

  @TempDir Path folder;

  static Stream<Arguments> soundStrategies() {
    return SyncModule.builtInNames().stream()
        .flatMap(
            lock ->
                Stream.of(
                    Arguments.of(lock, Stage.CONTRACTS, 1),
                    Arguments.of(lock, Stage.MODEL, 5),
                    Arguments.of(lock, Stage.RACES, 4)));
  }

  @ParameterizedTest
  @MethodSource("soundStrategies")
  void everyCheckRunsAndPasses(String lock, Stage stage, int seconds) throws Exception {
    List<Verdict> verdicts = run(lock, stage, stage.checks(), seconds * TIME_FACTOR);

    assertThat(verdicts).filteredOn(verdict -> !verdict.passed()).isEmpty();
    assertThat(verdicts).extracting(Verdict::check).isEqualTo(stage.checks());
  }

  @Test
  void thereAreEnoughRaces() {
    assertThat(Stage.RACES.checks()).hasSizeGreaterThanOrEqualTo(25);
  }

  @Test
  void theFixturesAreSoundButForTheirFaults() throws Exception {
    assertThat(run("sound", Stage.CONTRACTS, Stage.CONTRACTS.checks(), 1))
        .allMatch(Verdict::passed);
  }

  /** The time is only a limit: a check stops at its first failure. */
  @ParameterizedTest
  @CsvSource({
    "open-door, CONTRACTS, RivalsBlockUntilExit, a thread",
    "no-wake-up, CONTRACTS, RivalsBlockUntilExit, entry queue: thread",
    "wrong-recursion-count, CONTRACTS, OnlyTheLastExitReleases, had to be BLOCKED",
    "notify-all-wakes-one, CONTRACTS, NotifyAllWakesAll, wait set: thread",
    "notify-lost-to-interrupt, CONTRACTS, InterruptKeepsNotification, hang",
    "hash-lost-on-inflation, CONTRACTS, HashSurvivesEveryState, the hash changed",
    "hash-from-address, CONTRACTS, HashSurvivesEveryState, after a collection",
    "stale-address, CONTRACTS, LockMovesWithItsObject, hang",
    "crash, CONTRACTS, RivalsBlockUntilExit, it did not run",
    "store-for-cas, MODEL, EnterVersusEnter, switch",
    "no-recheck-before-parking, MODEL, ExitVersusEnter, has hung",
    "revocation-without-handshake, MODEL, ReturnVersusEnter, switch",
    "deflation-under-entrant, MODEL, DeflateVersusEnter, switch",
    "open-door, RACES, dev.mortise.stress.jcstress.Exclusion, Both threads were inside at once"
  })
  void aBrokenStrategyIsRejected(String lock, Stage stage, String check, String report)
      throws Exception {
    assertThat(stage.checks()).contains(check);

    Verdict verdict = run(lock, stage, List.of(check), stage == Stage.RACES ? 3 : 120).getFirst();

    assertThat(verdict.passed()).isFalse();
    assertThat(verdict.detail()).contains(report);
  }

  @Test
  void aTestThatCannotRunFailsAndTheNextOneRuns() throws Exception {
    List<String> checks = List.of("NoSuchTest", Exclusion.class.getName());

    List<Verdict> verdicts =
        new StageRun("biased", Stage.RACES, checks, false)
            .run(workers(), Duration.ZERO, folder, _ -> {});

    assertThat(verdicts).extracting(Verdict::passed).containsExactly(false, true);
  }

  private List<Verdict> run(String lock, Stage stage, List<String> checks, int seconds)
      throws Exception {
    return new StageRun(lock, stage, checks, true)
        .run(workers(), Duration.ofSeconds(seconds), folder, _ -> {});
  }

  private Workers workers() throws IOException {
    Path jar = folder.resolve("broken strategies.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("META-INF/services/" + Module.class.getName()));
      out.write(BrokenModule.class.getName().getBytes(UTF_8));
    }
    return new Workers(List.of(jar), Optional.empty(), Optional.empty());
  }
}
