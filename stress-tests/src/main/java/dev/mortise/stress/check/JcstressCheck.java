package dev.mortise.stress.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.grading.GradingResult;
import org.openjdk.jcstress.infra.grading.TestGrading;
import org.openjdk.jcstress.infra.runners.ForkedTestConfig;
import org.openjdk.jcstress.infra.runners.ResourceEstimator;
import org.openjdk.jcstress.infra.runners.Runner;
import org.openjdk.jcstress.infra.runners.SpinLoopStyle;
import org.openjdk.jcstress.infra.runners.TestList;
import org.openjdk.jcstress.util.TestLineReader;

/**
 * One JCStress test, run by its generated runner and graded by JCStress, as in one of JCStress's
 * forks. Its scheduler is left out: that probes the JVM for seconds, forks for every test, and
 * skips, with exit code 0, a test that has more actors than there are processors.
 */
public final class JcstressCheck implements Check {

  private final String name;
  private final int stride;
  private final SpinLoopStyle meeting;
  private final Supplier<String> locks;
  private final BooleanSupplier deadlocked;
  private boolean leftThreads;

  /**
   * @param stride how many samples the actors play between two meetings
   * @param meeting how they wait for each other there; never by spinning alone, as there may be
   *     more actors than processors
   */
  public JcstressCheck(
      String name,
      int stride,
      SpinLoopStyle meeting,
      Supplier<String> locks,
      BooleanSupplier deadlocked) {
    this.name = name;
    this.stride = stride;
    this.meeting = meeting;
    this.locks = locks;
    this.deadlocked = deadlocked;
  }

  /** The tests in a {@code META-INF/TestList}, sorted. */
  public static List<String> namesIn(InputStream testList) throws IOException {
    return new String(testList.readAllBytes(), UTF_8)
        .lines()
        .map(TestLineReader::new)
        .filter(TestLineReader::isCorrect)
        .map(TestLineReader::nextString)
        .sorted()
        .toList();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Verdict run(Duration share) throws IOException, ReflectiveOperationException {
    String runnerName = TestList.getInfo(name).generatedRunner();
    Runner<?> runner =
        Class.forName(runnerName)
            .asSubclass(Runner.class)
            .getConstructor(ForkedTestConfig.class)
            .newInstance(config(runnerName, share));
    TestResult result = runner.run();
    leftThreads = runner.forceExit();
    return judge(name, result);
  }

  @Override
  public String describeLocks() {
    return locks.get();
  }

  @Override
  public boolean isDeadlocked() {
    return deadlocked.getAsBoolean();
  }

  @Override
  public boolean leftThreads() {
    return leftThreads;
  }

  static Verdict judge(String name, TestResult result) {
    long samples = result.getTotalCount();
    if (result.status() != Status.NORMAL) {
      return Verdict.fail(
          name, samples, result.status() + ": " + String.join("\n", result.getMessages()));
    }
    TestGrading grading = new Named(name, result).grading();
    StringBuilder outcomes = new StringBuilder();
    for (GradingResult seen : grading.gradingResults.values()) {
      if (seen.count > 0) {
        outcomes.append(seen.expect + " [" + seen.id + "] " + seen.count + " times: ");
        outcomes.append(seen.description).append('\n');
      }
    }
    return grading.isPassed
        ? Verdict.pass(name, samples, outcomes.toString())
        : Verdict.fail(name, samples, outcomes.toString());
  }

  /** A fork's settings, in the form in which the scheduler would send them. */
  private ForkedTestConfig config(String runnerName, Duration share) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(List.of(SpinLoopStyle.values()).indexOf(meeting));
    out.writeInt((int) Math.min(share.toMillis() * 9 / 10, Integer.MAX_VALUE / 10));
    out.writeInt(1); // iterations
    out.writeUTF(runnerName);
    out.writeInt(0); // the footprint, which only the trials of the stride look at
    out.writeInt(stride);
    out.writeInt(1); // strides in an epoch
    out.writeBoolean(false); // no affinity
    return new ForkedTestConfig(
        new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      // The trials start hundreds of threads, and on a busy machine settle on a stride of one.
      @Override
      public void adjustStrideCount(ResourceEstimator estimator) {}
    };
  }

  /** Grading asks a result for its test's name, which otherwise the scheduler supplies. */
  private static final class Named extends TestResult {
    private final String name;

    Named(String name, TestResult result) {
      super(result.status());
      this.name = name;
      result.getStateKeys().forEach(state -> addState(state, result.getCount(state)));
    }

    @Override
    public String getName() {
      return name;
    }
  }
}
