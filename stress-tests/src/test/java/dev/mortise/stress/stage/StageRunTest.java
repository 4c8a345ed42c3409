package dev.mortise.stress.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.stress.check.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The contracts and the model, on sound strategies and on broken ones. */
class StageRunTest extends StageTestBase {
  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @MethodSource("strategies")
  @ValueSource(strings = "sound") // the fixtures are sound but for their faults
  void everyContractHolds(String lock) throws Exception {
    assertAllPass(lock, Stage.CONTRACTS, 1);
  }

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @MethodSource("strategies")
  void theModelFindsNothing(String lock) throws Exception {
    assertAllPass(lock, Stage.MODEL, 9);
  }

  /** The time is only a limit: a check stops at its first failure. */
  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @CsvSource({
    "open-door, CONTRACTS, RivalsBlockUntilExit, a thread",
    "no-wake-up, CONTRACTS, RivalsBlockUntilExit, entry queue: thread",
    "wrong-recursion-count, CONTRACTS, OnlyTheLastExitReleases, had to be BLOCKED",
    "notify-all-wakes-one, CONTRACTS, NotifyAllWakesAll, wait set: thread",
    "notify-lost-to-interrupt, CONTRACTS, InterruptKeepsNotification, hang",
    "hash-lost-on-inflation, CONTRACTS, HashSurvivesEveryState, the hash changed",
    "hash-from-address, CONTRACTS, HashSurvivesEveryState, after a collection",
    "stale-address, CONTRACTS, LockMovesWithItsObject, hang",
    "exit-reads-the-chain, CONTRACTS, RecordsNeverLinked, hang",
    "crash, CONTRACTS, RivalsBlockUntilExit, it did not run",
    "store-for-cas, CONTRACTS, EntrantOvertakenByEntry, two threads are inside",
    "revocation-without-handshake, CONTRACTS, EntrantOvertakenByEntry, two threads are inside",
    "no-recheck-before-parking, CONTRACTS, EntrantOvertakenByExit, hang",
    "deflation-under-entrant, CONTRACTS, EntrantOvertakenByDeflation, held up before its step",
    "store-for-cas, MODEL, EnterVersusEnter, switch",
    "no-recheck-before-parking, MODEL, ExitVersusEnter, has hung",
    "revocation-without-handshake, MODEL, ReturnVersusEnter, switch"
  })
  void aBrokenStrategyIsRejected(String lock, Stage stage, String check, String report)
      throws Exception {
    assertThat(stage.checks()).contains(check);

    Verdict verdict = run(lock, stage, List.of(check), 120).getFirst();

    assertThat(verdict.passed()).isFalse();
    assertThat(verdict.detail()).contains(report);
  }

  /** It takes hundreds of interleavings. */
  @Test
  @EnabledIfSystemProperty(named = "mortise.stress.factor", matches = ".+")
  void theModelFindsDeflationUnderAnEntrant() throws Exception {
    aBrokenStrategyIsRejected(
        "deflation-under-entrant", Stage.MODEL, "DeflateVersusEnter", "switch");
  }
}
