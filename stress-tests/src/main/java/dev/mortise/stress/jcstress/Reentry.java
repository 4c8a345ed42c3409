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

/** An inner exit keeps the lock, even if a rival inflates it between the two enters. */
@JCStressTest
@Outcome(id = "3", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(expect = FORBIDDEN, desc = "The inner exit let the rival in")
@State
public class Reentry {
  private final LockFixture lock = new LockFixture();

  @Actor
  public void owner() {
    lock.act(
        (self, obj) ->
            self.holding(
                obj,
                () -> {
                  int before = self.get(obj, 0);
                  self.holding(obj, lock::dawdle);
                  lock.dawdle();
                  self.set(obj, 0, before + 2);
                }));
  }

  @Actor
  public void rival() {
    lock.act((self, obj) -> lock.incrementLocked(self));
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
