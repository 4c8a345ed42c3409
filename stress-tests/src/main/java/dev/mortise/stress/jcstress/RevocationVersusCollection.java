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

/** The object moves while a revoker waits for its turn (JDK-6444286). */
@JCStressTest
@Outcome(id = "2", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(expect = FORBIDDEN, desc = "The revoker used the old address")
@State
public class RevocationVersusCollection {
  private final LockFixture lock = new LockFixture(3);

  @Actor
  public void owner() {
    lock.act((self, obj) -> lock.incrementLocked(self));
  }

  @Actor
  public void revoker() {
    lock.act((self, obj) -> lock.incrementLocked(self));
  }

  @Actor
  public void collector() {
    lock.act((self, obj) -> lock.collect(self));
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
