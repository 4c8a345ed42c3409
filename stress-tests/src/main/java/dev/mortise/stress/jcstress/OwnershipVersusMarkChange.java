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

/** The owner enters again and notifies while its mark changes under it (OpenJ9 22068). */
@JCStressTest
@Outcome(id = "2", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(expect = FORBIDDEN, desc = "Ownership was judged from an earlier copy of the mark")
@State
public class OwnershipVersusMarkChange {
  private final LockFixture lock = new LockFixture();

  @Actor
  public void owner() {
    lock.act(
        (self, obj) ->
            self.holding(
                obj,
                () -> {
                  lock.dawdle();
                  self.notify(obj, true);
                  lock.incrementLocked(self);
                }));
  }

  @Actor
  public void changer() {
    lock.actAndEnd(
        (self, obj) -> {
          self.hash(obj);
          self.deflateIdle();
          lock.incrementLocked(self);
        });
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
