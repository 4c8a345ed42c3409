package dev.mortise.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.mortise.stress.kit.LockFixture;
import dev.mortise.sync.locks.WaitResult;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A notification reaches a thread that is on its way into the wait set. */
@JCStressTest
@Outcome(id = "never waited", expect = ACCEPTABLE, desc = "The notifier held the lock first")
@Outcome(id = "notified", expect = ACCEPTABLE, desc = "The waiter was woken and saw the change")
@Outcome(expect = FORBIDDEN, desc = "The notification was lost, or the wait ended before it")
@State
public class WaitVersusNotify {
  private final LockFixture lock = new LockFixture();
  private String outcome = "never waited";

  @Actor
  public void waiter() {
    lock.act(
        (self, obj) ->
            self.holding(
                obj,
                () -> {
                  if (self.get(obj, 0) == 0) {
                    WaitResult result = LockFixture.awaitPatiently(self, obj);
                    outcome =
                        result == WaitResult.RETURNED && self.get(obj, 0) == 1
                            ? "notified"
                            : "woken early";
                  }
                }));
  }

  @Actor
  public void notifier() {
    lock.act(
        (self, obj) ->
            self.holding(
                obj,
                () -> {
                  self.increment(obj);
                  self.notify(obj, false);
                }));
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> outcome);
  }
}
