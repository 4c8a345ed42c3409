package dev.mortise.stress.model;

import dev.mortise.stress.check.Check;
import dev.mortise.stress.check.Verdict;
import dev.mortise.stress.kit.LockDump;
import dev.mortise.stress.kit.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import kotlin.Unit;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResult;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResultKt;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.kotlinx.lincheck.strategy.LincheckFailure;
import org.jetbrains.kotlinx.lincheck.strategy.Strategy;
import org.jetbrains.kotlinx.lincheck.strategy.StrategyKt;
import org.jetbrains.kotlinx.lincheck.util.ExceptionResult;
import org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.jvm.agent.InstrumentationMode;
import org.jetbrains.lincheck.jvm.agent.LincheckInstrumentationKt;
import org.jspecify.annotations.Nullable;

/**
 * Searches the interleavings of one scenario, those with the fewest switches first. It drives
 * Lincheck's search itself, since {@code check} cannot stop at a deadline and would instrument
 * every class again for each scenario.
 */
public final class ModelCheck implements Check {
  /** Lincheck lets another thread run after this many rounds of any loop. */
  static final int LONGEST_SPIN = 300;

  /** However short the time. */
  private static final int LEAST_INTERLEAVINGS = 3;

  private final Scenario scenario;
  private final Subject subject;
  private volatile @Nullable World world;
  private int interleavings;

  public ModelCheck(String name, Subject subject) {
    this.scenario = Scenario.named(name);
    this.subject = subject;
  }

  public static List<String> names() {
    return Scenario.ALL.stream().map(Scenario::name).toList();
  }

  /** Checks must run inside this. */
  public static void withAgent(Runnable checks) {
    LincheckInstrumentationKt.withLincheckJavaAgent(
        InstrumentationMode.MODEL_CHECKING,
        () -> {
          enableTracking();
          checks.run();
          return Unit.INSTANCE;
        });
  }

  /** The class exists only once the agent has added it to the boot class path. */
  private static void enableTracking() {
    try {
      Class.forName("sun.nio.ch.lincheck.Injections")
          .getMethod("enableThreadLocalEventTracking")
          .invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("not the Lincheck that Mortise was built for", e);
    }
  }

  @Override
  public String name() {
    return scenario.name();
  }

  @Override
  public Verdict run(Duration share) throws NoSuchMethodException {
    long start = System.nanoTime();
    Interleaving.CURRENT.set(this);
    ExecutionScenario actors = actors();
    try (Strategy search =
        options()
            .createTestConfigurations(Interleaving.class)
            .createStrategy(Interleaving.class, actors, null)) {
      while (interleavings < LEAST_INTERLEAVINGS || System.nanoTime() - start < share.toNanos()) {
        if (!search.nextInvocation()) {
          return Verdict.pass(name(), interleavings, "every interleaving was tried");
        }
        interleavings++;
        LincheckFailure failure =
            StrategyKt.verify(
                search, actors, search.runInvocation(), (_, results) -> nothingThrew(results));
        if (failure != null) {
          return Verdict.fail(name(), interleavings, withoutDetailedTrace(failure.toString()));
        }
      }
    }
    closeWorld();
    return Verdict.pass(name(), interleavings, "");
  }

  /** Lincheck finds hangs by itself, and instrumenting takes long on a busy machine. */
  @Override
  public Duration patience() {
    return Duration.ofMinutes(1);
  }

  @Override
  public String describeLocks() {
    World current = world;
    return current == null ? "" : LockDump.of(current.vm);
  }

  Scenario scenario() {
    return scenario;
  }

  World nextWorld() {
    closeWorld();
    World next = new World(subject, scenario.roles().size());
    world = next;
    next.play(0, scenario.prologue());
    if (interleavings <= 1) {
      new Instrumenter().visit(next);
    }
    return next;
  }

  private void closeWorld() {
    World last = world;
    world = null;
    if (last != null) {
      last.vm.parts().reservations().close(); // an aborted thread never stops for the heap's close
      last.vm.locks().close();
    }
  }

  private ExecutionScenario actors() throws NoSuchMethodException {
    List<List<Actor>> threads = new ArrayList<>();
    for (int thread = 0; thread < scenario.roles().size(); thread++) {
      threads.add(
          List.of(new Actor(Interleaving.class.getMethod("role", int.class), List.of(thread))));
    }
    Actor epilogue = new Actor(Interleaving.class.getMethod("epilogue"), List.of());
    return new ExecutionScenario(List.of(), threads, List.of(epilogue), null);
  }

  private static ModelCheckingOptions options() {
    return new ModelCheckingOptions()
        .loopIterationsBeforeThreadSwitch(LONGEST_SPIN)
        .loopBound(20 * LONGEST_SPIN)
        .addGuarantee(
            ManagedStrategyGuaranteeKt.forClasses(Instrumenter.hiddenClasses())
                .allMethods()
                .ignore())
        .addGuarantee(
            ManagedStrategyGuaranteeKt.forClasses(name -> name.startsWith("dev.mortise.sync."))
                .methods("index", "getLive", "nextHash", "setStatus")
                .ignore());
  }

  private static boolean nothingThrew(ExecutionResult results) {
    return ExecutionResultKt.getThreadsResults(results).stream()
        .flatMap(List::stream)
        .noneMatch(ExceptionResult.class::isInstance);
  }

  /** The short trace shows the steps around each switch; the long one has thousands of lines. */
  private static String withoutDetailedTrace(String report) {
    int detailed = report.indexOf("Detailed trace:");
    return detailed < 0 ? report : report.substring(0, detailed);
  }
}
