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

/** A bias holder ends, and new threads get old indexes, during a revocation. */
@JCStressTest
@Outcome(id = "3", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(expect = FORBIDDEN, desc = "The revoker and an heir to the bias both got in")
@State
public class HolderExitVersusRevocation {
  private final LockFixture lock = new LockFixture(3);

  @Actor
  public void holder() {
    lock.actAndEnd((self, obj) -> lock.incrementLocked(self));
  }

  @Actor
  public void heir() {
    lock.actAndEnd((self, obj) -> lock.incrementLocked(self));
  }

  @Actor
  public void revoker() {
    lock.act((self, obj) -> lock.incrementLocked(self));
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
