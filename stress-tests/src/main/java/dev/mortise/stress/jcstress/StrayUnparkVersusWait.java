package dev.mortise.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.mortise.stress.kit.LockFixture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Other code in the wait path gives and takes permits (JDK-8028073). */
@JCStressTest
@Outcome(id = "2", expect = ACCEPTABLE, desc = "Every waiter was woken")
@Outcome(expect = FORBIDDEN, desc = "A stray permit ended the wait")
@State
public class StrayUnparkVersusWait {
  private final LockFixture lock = new LockFixture();
  private volatile @Nullable Thread host;

  @Actor
  public void waiter() {
    lock.act(
        (self, obj) -> {
          host = Thread.currentThread();
          lock.vm().parts().parking().unpark(self);
          lock.awaitSignal(self);
        });
  }

  @Actor
  public void notifier() {
    lock.act(
        (self, obj) -> {
          LockSupport.unpark(host);
          lock.signal(self);
        });
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
