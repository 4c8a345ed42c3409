package dev.mortise.stress.kit;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.DiskReadCollector;
import org.openjdk.jcstress.infra.collectors.InProcessCollector;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.grading.GradingResult;
import org.openjdk.jcstress.infra.runners.TestList;

/**
 * Runs races under JCStress, in a process of its own on this class path, with one fork a race.
 * JCStress exits 0 when it skips a test and can hang on a lost wake-up, so the verdict comes from
 * the recorded samples and the run has an outer time-out.
 *
 * @param races class names, from {@link #allRaces}
 * @param strategies the names that share each fork
 * @param plugIns class names of Guice modules that add strategies
 */
public record StressRun(
    List<String> races, List<String> strategies, List<String> plugIns, Duration timePerRace) {
  static final String STRATEGIES_PROPERTY = "mortise.stress.strategies";
  static final String PLUG_INS_PROPERTY = "mortise.stress.plugins";

  /** The name of JCStress's own output in the folder of a run. */
  public static final String LOG = "jcstress.log";

  private static final Duration SLACK = Duration.ofSeconds(60);
  private static final Duration SLACK_PER_RACE = Duration.ofSeconds(15);

  /** Every race that was compiled into this class path. */
  public static List<String> allRaces() {
    return TestList.tests().stream().sorted().toList();
  }

  /**
   * Gives one result for each race and strategy. JCStress writes its reports to the empty folder.
   */
  public List<RaceResult> run(Path folder)
      throws IOException, InterruptedException, TimeoutException {
    Path log = folder.resolve(LOG);
    Process process =
        new ProcessBuilder(command())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Duration limit = timePerRace.plus(SLACK_PER_RACE).multipliedBy(races.size()).plus(SLACK);
    try {
      if (!process.waitFor(limit)) {
        throw new TimeoutException("JCStress hung for " + limit.toSeconds() + " s; see " + log);
      }
    } finally {
      List<ProcessHandle> forks = process.descendants().toList();
      process.destroyForcibly();
      forks.forEach(ProcessHandle::destroyForcibly);
    }
    List<TestResult> recorded = read(folder);
    return races.stream()
        .flatMap(race -> strategies.stream().map(strategy -> judge(race, strategy, recorded)))
        .toList();
  }

  private List<String> command() {
    String forkFlags =
        String.join(
            " ",
            "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
            "--enable-native-access=ALL-UNNAMED",
            "-Dguice_bytecode_gen_option=DISABLED",
            "-D" + STRATEGIES_PROPERTY + "=" + String.join(",", strategies),
            "-D" + PLUG_INS_PROPERTY + "=" + String.join(",", plugIns));
    String classPath =
        String.join(
            File.pathSeparator,
            Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .toList());
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-cp",
        classPath,
        org.openjdk.jcstress.Main.class.getName(),
        "-t",
        "^(" + String.join("|", races) + ")$",
        "-jvmArgs",
        forkFlags,
        "-time",
        Long.toString(timePerRace.toMillis()),
        "-iters=1",
        "-f=1",
        "-fsm=1",
        "-sc=false",
        "-af=NONE",
        "-pth=false",
        "-strideSize=48",
        "-strideCount=2");
  }

  private static List<TestResult> read(Path folder) throws IOException {
    InProcessCollector results = new InProcessCollector();
    try (var files = Files.newDirectoryStream(folder, "jcstress-results-*.bin.gz")) {
      for (Path file : files) {
        DiskReadCollector reader = new DiskReadCollector(file.toString(), results);
        try {
          reader.dump();
        } catch (ClassNotFoundException e) {
          throw new IOException("cannot read " + file, e);
        } finally {
          reader.close();
        }
      }
    }
    return List.copyOf(results.getTestResults());
  }

  static RaceResult judge(String race, String strategy, List<TestResult> recorded) {
    long samples = 0;
    List<String> faults = new ArrayList<>();
    for (TestResult result : recorded) {
      if (!result.getName().equals(race)) {
        continue;
      }
      if (result.status() != Status.NORMAL) {
        faults.add(result.status() + ": " + String.join("\n", result.getMessages()));
      }
      for (GradingResult outcome : result.grading().gradingResults.values()) {
        if (outcome.count > 0 && outcome.id.startsWith(strategy + ", ")) {
          samples += outcome.count;
          if (outcome.expect != Expect.ACCEPTABLE
              && outcome.expect != Expect.ACCEPTABLE_INTERESTING) {
            faults.add(outcome.description + " (" + outcome.id + "; " + outcome.count + " times)");
          }
        }
      }
    }
    if (samples == 0 && faults.isEmpty()) {
      faults.add("the race did not run");
    }
    return new RaceResult(race, strategy, samples, faults);
  }
}
