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

/** A thread ends while it holds a monitor, and a collection visits both (JDK-8320515). */
@JCStressTest
@Outcome(id = "2", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(expect = FORBIDDEN, desc = "The ended thread kept the lock")
@State
public class ThreadExitVersusCollection {
  private final LockFixture lock = new LockFixture();

  @Actor
  public void leaver() {
    lock.actAndEnd(
        (self, obj) -> {
          self.enter(obj);
          self.await(obj, 1);
          self.increment(obj);
        });
  }

  @Actor
  public void collector() {
    lock.act(
        (self, obj) -> {
          lock.collect(self);
          lock.incrementLocked(self);
        });
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
