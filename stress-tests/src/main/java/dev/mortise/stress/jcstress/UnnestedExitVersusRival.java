package dev.mortise.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.mortise.heap.oop.Handle;
import dev.mortise.stress.kit.LockFixture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** The owner leaves two locks in the order of entry (JDK-8318895, JDK-8329757, JDK-8324174). */
@JCStressTest
@Outcome(id = "2", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(expect = FORBIDDEN, desc = "Leaving the outer lock released the inner one")
@State
public class UnnestedExitVersusRival {
  private final LockFixture lock = new LockFixture();

  @Actor
  public void owner() {
    lock.act(
        (self, obj) -> {
          Handle outer = self.newObject(lock.klass());
          self.enter(outer);
          self.enter(obj);
          int before = self.get(obj, 0);
          self.exit(outer);
          lock.dawdle();
          self.set(obj, 0, before + 1);
          self.exit(obj);
          lock.vm().heap().release(outer);
        });
  }

  @Actor
  public void rival() {
    lock.act((self, obj) -> lock.incrementLocked(self));
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
