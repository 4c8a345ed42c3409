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

/** A script, played once from each state in which a program can leave an object. */
public final class Contract implements Check {
  private static final Map<String, Consumer<Scene>> SCRIPTS = scripts();
  private static final List<Start> STARTS =
      List.of(
          new Start("fresh", _ -> {}),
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
      Scene fresh = new Scene(subject);
      scene = fresh;
      runs++;
      Optional<Throwable> fault =
          fresh.play(
              start
                  .prologue()
                  .andThen(s -> s.main.set(s.obj, 0, 0))
                  .andThen(Objects.requireNonNull(SCRIPTS.get(name))));
      if (fault.isPresent()) {
        String what =
            fault.get() instanceof AssertionError broken
                ? broken.getMessage()
                : Throwables.getStackTraceAsString(fault.get());
        return Verdict.fail(
            name, runs, what + "\nThe object was " + start.state() + ".\n" + describeLocks());
      }
      scene = null;
      fresh.vm.close();
    }
    return Verdict.pass(name, runs, "");
  }

  @Override
  public String describeLocks() {
    Scene current = scene;
    return current == null ? "" : LockDump.of(current.vm);
  }
}
