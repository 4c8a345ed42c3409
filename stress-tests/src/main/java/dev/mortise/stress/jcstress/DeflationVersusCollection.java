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

/** A deflation pass, a collection that deflates too, and an entrant (JDK-8318757). */
@JCStressTest
@Outcome(id = "1", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(expect = FORBIDDEN, desc = "The monitor was freed twice")
@State
public class DeflationVersusCollection {
  private final LockFixture lock = new LockFixture(3);

  @Actor
  public void deflater() {
    lock.inflate();
    lock.act((self, obj) -> self.deflateIdle());
  }

  @Actor
  public void collector() {
    lock.act((self, obj) -> lock.collect(self));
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
