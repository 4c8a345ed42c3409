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

/** A notified thread is stopped before it can take the lock (JDK-8366659). */
@JCStressTest
@Outcome(id = "3", expect = ACCEPTABLE, desc = "Every waiter was woken")
@Outcome(expect = FORBIDDEN, desc = "The stopped successor kept the others out")
@State
public class SuccessorVersusSuspension {
  private final LockFixture lock = new LockFixture(3);

  @Actor
  public void waiter() {
    lock.act((self, obj) -> lock.awaitSignal(self));
  }

  @Actor
  public void notifier() {
    lock.act((self, obj) -> lock.signal(self));
  }

  @Actor
  public void suspender() {
    lock.act(
        (self, obj) -> {
          lock.owner(self);
          lock.awaitSignal(self);
        });
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
