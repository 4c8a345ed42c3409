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

/** A handshake starts while its target goes from blocked to running (JDK-8325937). */
@JCStressTest
@Outcome(id = "false", expect = ACCEPTABLE, desc = "The target stood still")
@Outcome(expect = FORBIDDEN, desc = "The handshake saw its target between two polls")
@State
public class HandshakeVersusStateChange {
  private final LockFixture lock = new LockFixture();
  private volatile @Nullable StandaloneThread target;
  private volatile boolean betweenPolls;
  private boolean torn;

  @Actor
  public void target() {
    lock.act(
        (self, obj) -> {
          target = self;
          for (int i = 0; i < 8; i++) {
            self.enterBlocked();
            self.leaveBlocked();
            self.holding(
                obj,
                () -> {
                  betweenPolls = true;
                  lock.vm().parts().parking().spin(2);
                  betweenPolls = false;
                });
          }
        });
  }

  @Actor
  public void requester() {
    lock.act(
        (self, obj) -> {
          lock.dawdle();
          StandaloneThread seen = target;
          if (seen != null) {
            self.safepoints().handshake(self, seen, () -> torn = betweenPolls);
          }
        });
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> torn);
  }
}
