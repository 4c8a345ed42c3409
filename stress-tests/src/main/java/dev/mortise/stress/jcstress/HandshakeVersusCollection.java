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

/** One thread stops a second, which allocates, while a third collects (OpenJ9 12257). */
@JCStressTest
@Outcome(id = "1", expect = ACCEPTABLE, desc = "All three went on")
@Outcome(expect = FORBIDDEN, desc = "The target lost its lock")
@State
public class HandshakeVersusCollection {
  private final LockFixture lock = new LockFixture(3);
  private volatile @Nullable StandaloneThread target;

  @Actor
  public void target() {
    lock.act(
        (self, obj) -> {
          target = self;
          lock.inflateSpare(self);
          lock.incrementLocked(self);
        });
  }

  @Actor
  public void inspector() {
    lock.act(
        (self, obj) -> {
          StandaloneThread seen = target;
          if (seen != null) {
            self.safepoints().handshake(self, seen, () -> {});
          }
        });
  }

  @Actor
  public void collector() {
    lock.act((self, obj) -> lock.collect(self));
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.get(obj, 0));
  }
}
