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

/** The owner leaves a flat lock while a contender rewrites the same mark (OpenJ9 21826). */
@JCStressTest
@Outcome(id = "5", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(expect = FORBIDDEN, desc = "The exit overwrote the contender's monitor")
@State
public class ExitVersusInflation {
  private final LockFixture lock = new LockFixture();

  @Actor
  public void owner() {
    lock.act(
        (self, obj) -> {
          for (int i = 0; i < 4; i++) {
            lock.incrementLocked(self);
          }
        });
  }

  @Actor
  public void contender() {
    lock.act(
        (self, obj) -> {
          self.hash(obj);
          lock.incrementLocked(self);
        });
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
