package dev.mortise.stress.stage;

import dev.mortise.stress.check.CheckLoop;
import dev.mortise.stress.check.JcstressCheck;
import dev.mortise.stress.contract.Contract;
import dev.mortise.stress.kit.LockFixture;
import dev.mortise.stress.kit.Subject;
import dev.mortise.stress.model.ModelCheck;
import org.openjdk.jcstress.infra.runners.SpinLoopStyle;

/** The process that runs one stage's checks on the host. A broken strategy may well crash it. */
public final class HostWorker {
  static final String STAGE_PROPERTY = "mortise.stress.stage";

  /** Short, since the fixture lines the actors up for every sample anyway. */
  private static final int STRIDE = 32;

  private HostWorker() {}

  public static void main(String[] arguments) {
    Stage stage = Stage.valueOf(System.getProperty(STAGE_PROPERTY, ""));
    if (stage == Stage.RACES) {
      CheckLoop.run(
          arguments,
          name ->
              new JcstressCheck(
                  name,
                  STRIDE,
                  SpinLoopStyle.LOCKSUPPORT_PARK_NANOS,
                  LockFixture::describeLocks,
                  () -> false));
      return;
    }
    Subject subject = Subject.ofProcess();
    if (stage == Stage.MODEL) {
      ModelCheck.withAgent(() -> CheckLoop.run(arguments, name -> new ModelCheck(name, subject)));
    } else {
      CheckLoop.run(arguments, name -> new Contract(name, subject));
    }
  }
}
