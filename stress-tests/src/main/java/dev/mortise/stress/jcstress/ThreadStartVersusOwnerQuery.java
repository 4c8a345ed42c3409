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

/** A new thread locks at once while another looks for the owner (JDK-8353117). */
@JCStressTest
@Outcome(id = "true", expect = ACCEPTABLE, desc = "Any owner had an index")
@Outcome(expect = FORBIDDEN, desc = "A thread owned a lock before it had an index")
@State
public class ThreadStartVersusOwnerQuery {
  private final LockFixture lock = new LockFixture();
  private boolean named;

  @Actor
  public void newcomer() {
    lock.actAndEnd((self, obj) -> lock.incrementLocked(self));
  }

  @Actor
  public void asker() {
    lock.act((self, obj) -> named = lock.owner(self).map(owner -> owner.index() > 0).orElse(true));
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> named);
  }
}
