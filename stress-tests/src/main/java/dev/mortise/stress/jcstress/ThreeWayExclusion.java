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

/** Three threads enter, so two can be queued at once. */
@JCStressTest
@Outcome(id = "3", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(expect = FORBIDDEN, desc = "Two threads were inside at once")
@State
public class ThreeWayExclusion {
  private final LockFixture lock = new LockFixture(3);

  @Actor
  public void first() {
    lock.act((self, obj) -> lock.incrementLocked(self));
  }

  @Actor
  public void second() {
    lock.act((self, obj) -> lock.incrementLocked(self));
  }

  @Actor
  public void third() {
    lock.act((self, obj) -> lock.incrementLocked(self));
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
