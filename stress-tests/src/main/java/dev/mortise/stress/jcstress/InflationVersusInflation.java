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

/** Two threads take monitors from one pool, and deflate to stay within it (JDK-8305994). */
@JCStressTest
@Outcome(id = "2", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(expect = FORBIDDEN, desc = "Two objects shared a monitor")
@State
public class InflationVersusInflation {
  private final LockFixture lock = new LockFixture();

  @Actor
  public void first() {
    lock.act(
        (self, obj) -> {
          lock.inflateSpare(self);
          lock.incrementLocked(self);
        });
  }

  @Actor
  public void second() {
    lock.act(
        (self, obj) -> {
          lock.inflateSpare(self);
          lock.incrementLocked(self);
        });
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
