package dev.mortise.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.mortise.stress.kit.LockFixture;
import dev.mortise.sync.thread.LockRecord;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A first enter gets a record that still reads as a recursive one (JDK-8267042). */
@JCStressTest
@Outcome(id = "2", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(expect = FORBIDDEN, desc = "The exit believed the stale word")
@State
public class DirtyRecordVersusRival {
  private final LockFixture lock = new LockFixture();

  @Actor
  public void owner() {
    lock.act(
        (self, obj) -> {
          lock.vm().parts().records().save(self.stack().low(), LockRecord.NOTHING);
          lock.incrementLocked(self);
        });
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
