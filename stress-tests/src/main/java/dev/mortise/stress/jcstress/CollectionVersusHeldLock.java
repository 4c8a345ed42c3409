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

/** The object moves while one thread holds its lock, or is queued for it. */
@JCStressTest
@Outcome(id = "2", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(expect = FORBIDDEN, desc = "The lock stayed behind at the old address")
@State
public class CollectionVersusHeldLock {
  private final LockFixture lock = new LockFixture();

  @Actor
  public void locker() {
    lock.act(
        (self, obj) ->
            self.holding(
                obj,
                () -> {
                  lock.dawdle();
                  self.increment(obj);
                }));
  }

  @Actor
  public void collector() {
    lock.act(
        (self, obj) -> {
          lock.collect(self);
          self.holding(
              obj,
              () -> {
                int before = self.get(obj, 0);
                lock.collect(self);
                self.set(obj, 0, before + 1);
              });
        });
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
