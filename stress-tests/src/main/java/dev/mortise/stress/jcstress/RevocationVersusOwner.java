package dev.mortise.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.mortise.stress.kit.LockFixture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A rival arrives while the first owner enters and exits again, with no atomics if it can. */
@JCStressTest
@Outcome(id = "9", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(expect = FORBIDDEN, desc = "The bias was taken from a thread that was relying on it")
@State
public class RevocationVersusOwner {
  private final LockFixture lock = new LockFixture();

  @Actor
  public void owner() {
    lock.act(
        (self, obj) -> {
          for (int i = 0; i < 8; i++) {
            lock.incrementLocked(self);
          }
        });
  }

  @Actor
  public void rival() {
    lock.act(
        (self, obj) -> {
          lock.dawdle();
          lock.incrementLocked(self);
        });
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
