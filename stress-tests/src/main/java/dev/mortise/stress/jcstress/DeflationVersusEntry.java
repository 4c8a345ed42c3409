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

/** A thread enters a monitor that another is deflating, and then using for something else. */
@JCStressTest
@Outcome(id = "9", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(
    expect = FORBIDDEN,
    desc = "A thread got in through a monitor that the object no longer had")
@State
public class DeflationVersusEntry {
  private final LockFixture lock = new LockFixture();

  @Actor
  public void enter() {
    lock.inflate();
    lock.act(
        (self, obj) -> {
          for (int i = 0; i < 8; i++) {
            lock.incrementLocked(self);
            lock.dawdle();
          }
        });
  }

  @Actor
  public void deflate() {
    lock.act(
        (self, obj) -> {
          lock.inflateSpare(self);
          self.deflateIdle();
          lock.incrementLocked(self);
        });
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
