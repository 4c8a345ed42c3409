package dev.mortise.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.mortise.stress.kit.LockFixture;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** The owner exits just as an entrant stops spinning and goes to sleep (JDK-8320318). */
@JCStressTest
@Outcome(id = "2", expect = ACCEPTABLE, desc = "The entrant was woken")
@Outcome(expect = FORBIDDEN, desc = "The entrant got in early")
@State
public class ExitVersusEnqueue {
  private final LockFixture lock = new LockFixture();

  /** In spin steps; beyond what any built-in mutex spins. */
  private static final int LONGEST_HOLD = 2_500;

  @Actor
  public void owner() {
    lock.inflate();
    lock.act(
        (self, obj) ->
            self.holding(
                obj,
                () -> {
                  lock.vm()
                      .parts()
                      .parking()
                      .spin(ThreadLocalRandom.current().nextInt(LONGEST_HOLD));
                  self.increment(obj);
                }));
  }

  @Actor
  public void entrant() {
    lock.act((self, obj) -> lock.incrementLocked(self));
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
