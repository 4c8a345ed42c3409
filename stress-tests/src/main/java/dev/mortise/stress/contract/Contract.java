package dev.mortise.stress.contract;

import com.google.common.base.Throwables;
import dev.mortise.stress.check.Check;
import dev.mortise.stress.check.Verdict;
import dev.mortise.stress.kit.LockDump;
import dev.mortise.stress.kit.Subject;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A script, played from each state in which a program can leave an object: once, or once for each
 * step of its victim.
 */
public final class Contract implements Check {
  private static final Map<String, Consumer<Scene>> SCRIPTS = scripts();

  /** A loop that writes has no last step. */
  private static final int MOST_STEPS = 64;

  private static final List<Start> STARTS =
      List.of(
          new Start("fresh", _ -> {}),
          new Start("last locked by the main thread", s -> s.main.holding(s.obj, () -> {})),
          new Start("last locked by an ended thread", s -> s.join(s.startEntrant())),
          new Start("hashed", s -> s.main.hash(s.obj)),
          new Start("waited on before", s -> s.inflate(s.obj)));

  private final String name;
  private final Subject subject;
  private volatile @Nullable Scene scene;

  private record Start(String state, Consumer<Scene> prologue) {}

  public Contract(String name, Subject subject) {
    this.name = name;
    this.subject = subject;
  }

  public static List<String> names() {
    return List.copyOf(SCRIPTS.keySet());
  }

  private static Map<String, Consumer<Scene>> scripts() {
    Map<String, Consumer<Scene>> scripts = new LinkedHashMap<>();
    OwnershipContracts.addTo(scripts);
    WaitContracts.addTo(scripts);
    HeapContracts.addTo(scripts);
    PreemptionContracts.addTo(scripts);
    return Collections.unmodifiableMap(scripts);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Verdict run(Duration share) {
    int runs = 0;
    for (Start start : STARTS) {
      for (int step = 0; step < MOST_STEPS; step++) {
        Scene fresh = new Scene(subject, step);
        scene = fresh;
        runs++;
        Optional<Throwable> fault =
            fresh.play(
                start
                    .prologue()
                    .andThen(s -> s.main.set(s.obj, 0, 0))
                    .andThen(Objects.requireNonNull(SCRIPTS.get(name))));
        boolean held = fresh.preemption.wasReached();
        if (fault.isPresent()) {
          String when = held ? " A thread was held up before its step " + (step + 1) + "." : "";
          String state = "\nThe object was " + start.state() + "." + when + "\n";
          return Verdict.fail(name, runs, describe(fault.get()) + state + describeLocks());
        }
        scene = null;
        fresh.vm.close();
        if (!held) {
          break;
        }
      }
    }
    return Verdict.pass(name, runs, "");
  }

  private static String describe(Throwable fault) {
    return fault instanceof AssertionError broken
        ? String.valueOf(broken.getMessage())
        : Throwables.getStackTraceAsString(fault);
  }

  @Override
  public String describeLocks() {
    Scene current = scene;
    return current == null ? "" : LockDump.of(current.vm);
  }
}
