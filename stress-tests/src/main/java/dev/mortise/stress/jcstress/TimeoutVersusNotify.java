package dev.mortise.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.mortise.stress.kit.LockFixture;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A wait times out as it is notified, and the thread waits again (JDK-8373120). */
@JCStressTest
@Outcome(id = "2", expect = ACCEPTABLE, desc = "Every waiter was woken")
@Outcome(expect = FORBIDDEN, desc = "The first notification disturbed the second wait")
@State
public class TimeoutVersusNotify {
  private final LockFixture lock = new LockFixture();

  @Actor
  public void waiter() {
    lock.act(
        (self, obj) -> {
          self.holding(obj, () -> self.await(obj, 1 + ThreadLocalRandom.current().nextInt(2_000)));
          lock.awaitSignal(self);
        });
  }

  @Actor
  public void notifier() {
    lock.act(
        (self, obj) -> {
          self.holding(obj, () -> self.notify(obj, false));
          lock.signal(self);
        });
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
