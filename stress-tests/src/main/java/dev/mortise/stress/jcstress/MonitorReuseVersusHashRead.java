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

/** A thread reads the hash through a monitor that goes to another object (JDK-8319137). */
@JCStressTest
@Outcome(id = "true", expect = ACCEPTABLE, desc = "The hash stayed the same")
@Outcome(expect = FORBIDDEN, desc = "The reader got another object's header")
@State
public class MonitorReuseVersusHashRead {
  private final LockFixture lock = new LockFixture();
  private boolean stable = true;

  @Actor
  public void reader() {
    lock.inflate();
    lock.act(
        (self, obj) -> {
          int hash = self.hash(obj);
          for (int i = 0; i < 16; i++) {
            stable &= self.hash(obj) == hash;
          }
        });
  }

  @Actor
  public void recycler() {
    lock.act(
        (self, obj) -> {
          self.deflateIdle();
          lock.inflateSpare(self);
        });
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> stable);
  }
}
