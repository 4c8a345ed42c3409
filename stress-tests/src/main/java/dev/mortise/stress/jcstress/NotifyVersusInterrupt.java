package dev.mortise.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.mortise.stress.kit.LockFixture;
import dev.mortise.sync.standalone.StandaloneThread;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** JLS 17.2.4: a waiter that gets both either throws, or returns with its flag still set. */
@JCStressTest
@Outcome(id = "never waited", expect = ACCEPTABLE, desc = "The other thread held the lock first")
@Outcome(
    id = "INTERRUPTED false",
    expect = ACCEPTABLE,
    desc = "The interrupt won, and was consumed")
@Outcome(
    id = "RETURNED true",
    expect = ACCEPTABLE,
    desc = "The notification won, and the interrupt is pending")
@Outcome(expect = FORBIDDEN, desc = "The interrupt was lost or delivered twice")
@State
public class NotifyVersusInterrupt {
  private final LockFixture lock = new LockFixture();
  private @Nullable StandaloneThread waiting;
  private String outcome = "never waited";

  @Actor
  public void waiter() {
    lock.act(
        (self, obj) ->
            self.holding(
                obj,
                () -> {
                  if (self.get(obj, 0) == 0) {
                    waiting = self;
                    outcome = LockFixture.awaitPatiently(self, obj) + " " + self.isInterrupted();
                    self.clearInterrupt();
                  }
                }));
  }

  @Actor
  public void waker() {
    lock.act(
        (self, obj) ->
            self.holding(
                obj,
                () -> {
                  self.increment(obj);
                  if (waiting != null) {
                    waiting.interrupt();
                    lock.dawdle();
                    self.notify(obj, false);
                  }
                }));
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> outcome);
  }
}
