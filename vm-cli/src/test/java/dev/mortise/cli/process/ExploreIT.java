package dev.mortise.cli.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.core.explore.Explorer;
import dev.mortise.core.explore.Failure;
import dev.mortise.core.explore.Outcome;
import dev.mortise.core.explore.Schedule;
import dev.mortise.core.options.Program;
import dev.mortise.core.options.VmOptions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The classic bugs under {@code src/test/resources/explore}. The matrix profile tries harder. */
@Timeout(600)
class ExploreIT {
  private static final boolean THOROUGH = Boolean.getBoolean("programs.matrix");
  private static final int TWIN_SCHEDULES =
      Integer.getInteger("explore.schedules", THOROUGH ? 1000 : 60);
  private static final int REPLAYS = Integer.getInteger("explore.replays", THOROUGH ? 100 : 3);
  private static final long STEP_LIMIT = 20_000;

  private static String classPath;
  private static Explorer finder;

  /** Has another strategy and another past, neither of which may change a replay. */
  private static Explorer replayer;

  @BeforeAll
  static void compileAndBoot() throws IOException {
    Path classes = Packaged.BUILD.resolve("explore");
    classPath = classes + File.pathSeparator + TestProgram.library("log4j:log4j:1.2.12");
    List<String> words =
        new ArrayList<>(List.of("-proc:none", "-cp", classPath, "-d", classes.toString()));
    try (Stream<Path> sources = Files.list(Path.of("src/test/resources/explore"))) {
      sources.forEach(source -> words.add(source.toString()));
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, words.toArray(String[]::new)))
        .isZero();
    finder = boot("biased");
    replayer = boot("adaptive");
  }

  private static Explorer boot(String lock) {
    return new Explorer(
        VmOptions.builder()
            .lock(lock)
            .maxHeapBytes(128 << 20)
            .property("java.class.path", classPath),
        STEP_LIMIT);
  }

  @AfterAll
  static void close() {
    finder.close();
    replayer.close();
  }

  private static Program program(String name, String... arguments) {
    return new Program(Program.Kind.CLASS, name, List.of(arguments));
  }

  @ParameterizedTest
  @CsvSource({
    "LostUpdate, EXCEPTION, count is 1",
    "AtomicGetThenSet, EXCEPTION, AssertionError",
    "VectorCheckThenAct, EXCEPTION, ArrayIndexOutOfBoundsException",
    "MapCheckThenPut, EXCEPTION, AssertionError",
    "SharedArrayList, EXCEPTION, uncaught",
    "LockOrderOfTwo, DEADLOCK, which Thread-0 holds",
    "LockOrderOfThree, DEADLOCK, which Thread-2 holds",
    "ReentrantLockOrder, LOST_WAKE_UP, parks for ReentrantLock",
    "NotifyForNotifyAll, LOST_WAKE_UP, waits on NotifyForNotifyAll",
    "IfForWhile, EXCEPTION, NoSuchElementException",
    "WaitWithoutLoop, EXCEPTION, not ready",
    "ParkWithoutLoop, EXCEPTION, not ready",
    "MissedSignal, LOST_WAKE_UP, Thread-1 waits on Object",
    "NestedMonitorLockout, DEADLOCK, which Thread-1 holds",
    "ClassInitCycle, DEADLOCK, initialises class ClassInitCycle$B",
    "ExecutorStarvation, LOST_WAKE_UP, pool-1-thread-2 parks for FutureTask",
    "LazySingleton, EXIT, code 3",
    "EarlyPublication, EXCEPTION, NullPointerException",
    "SleepForJoin, EXCEPTION, AssertionError",
    "SwallowedInterrupt, STEP_LIMIT, 20000 steps",
    "ReadLockUpgrade, LOST_WAKE_UP, parks for ReentrantReadWriteLock",
    "CommonPoolRace, EXCEPTION, AssertionError",
    "VirtualThreadRace, EXCEPTION, AssertionError",
    "Log4jRendering, DEADLOCK, is blocked on Logger",
  })
  void findsTheBugReplaysItAndPassesItsRepair(String name, Failure.Kind kind, String words) {
    Outcome found = finder.explore(program(name), 0, 1000).replay().orElseThrow();
    Failure failure = found.failure().orElseThrow();
    assertThat(failure.kind()).as("%s", failure).isEqualTo(kind);
    assertThat(failure.summary() + failure.details()).contains(words);
    assertThat(found.schedule().departures()).as("shortened").hasSizeLessThan(10);

    Schedule stored = Schedule.parse(found.schedule().token());
    for (int i = 0; i < REPLAYS; i++) {
      Outcome again = replayer.replay(program(name), stored);
      assertThat(again.interleaving()).isEqualTo(found.interleaving());
      assertThat(again.failure()).contains(failure);
    }

    assertPasses(program(name, "repaired"));
  }

  private static void assertPasses(Program program) {
    assertThat(finder.explore(program, 0, TWIN_SCHEDULES))
        .isEqualTo(new Explorer.Result(TWIN_SCHEDULES, Optional.empty(), Optional.empty()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"WaitWithoutLoop", "ParkWithoutLoop"})
  void aSpuriousWakeUpIsNamedAndCanBeRuledOut(String name) {
    Outcome found = finder.explore(program(name), 0, 1000).replay().orElseThrow();

    assertThat(String.join("\n", found.interleaving())).contains("wakes for no reason");
    assertThat(finder.explore(program(name), 0, 200, false).failure()).isEmpty();
  }

  @Test
  void eachScheduleHasFreshStaticsAndVirtualTime() {
    assertPasses(program("FreshStart"));
  }

  @Test
  void hashesChanceAndTimeAreTheSameInEveryVm() {
    Schedule usual = Schedule.parse("v1");
    Failure first = finder.replay(program("ChanceAndHashes"), usual).failure().orElseThrow();
    assertThat(first.summary()).contains("IllegalStateException");
    assertThat(finder.replay(program("ChanceAndHashes"), usual).failure()).contains(first);
    assertThat(replayer.replay(program("ChanceAndHashes"), usual).failure()).contains(first);
  }

  @Test
  void aScheduleCanCollectAndRevoke() {
    Outcome outcome =
        finder.replay(
            program("LockOrderOfTwo", "repaired"), Schedule.parse("v1-1.0r0-1.1c0-2.1y0"));
    assertThat(outcome.failure()).isEmpty();
    assertThat(String.join("\n", outcome.interleaving()))
        .contains("ends any bias", "deflates idle monitors", "collects the young");
  }

  @Test
  void aTokenOfAnotherFormatIsRefused() {
    assertThatThrownBy(() -> Schedule.parse("v0-1.2t3")).hasMessageContaining("format v0");
    assertThatThrownBy(() -> Schedule.parse("v1-1.2")).hasMessageContaining("damaged at '1.2'");
  }

  @Test
  void theCommandPrintsACommandThatReplays() {
    var search = Packaged.mortise("explore", "-cp", classPath, "LockOrderOfTwo").run();
    assertThat(search.exitCode()).as(search.err()).isOne();
    assertThat(search.err()).containsPattern("\\d+ +Thread-0 +Threads.java:\\d+ +locks Object#1");
    String command = search.err().strip().lines().toList().getLast().strip();
    var replay = Packaged.viaShell(command.replaceFirst("mortise", "\"\\$0\"")).run();
    assertThat(replay.exitCode()).isOne();
    assertThat(replay.err()).contains("Failure: deadlock");
    assertThat(search.err()).endsWith(replay.err());
  }
}
