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

/** A notification reaches a virtual thread that is unmounting to wait (OpenJ9 22070). */
@JCStressTest
@Outcome(id = "2", expect = ACCEPTABLE, desc = "Every waiter was woken")
@Outcome(expect = FORBIDDEN, desc = "The waiter returned without the lock")
@State
public class NotifyVersusVirtualWait {
  private final LockFixture lock = new LockFixture();

  @Actor
  public void waiter() {
    lock.actVirtually((self, obj) -> lock.awaitSignal(self));
  }

  @Actor
  public void notifier() {
    lock.act((self, obj) -> lock.signal(self));
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
