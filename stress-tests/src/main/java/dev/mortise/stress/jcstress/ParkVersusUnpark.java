package dev.mortise.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.mortise.stress.kit.LockFixture;
import dev.mortise.sync.standalone.StandaloneThread;
import dev.mortise.sync.thread.Parking;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A thread publishes itself and parks while another sets a flag and unparks it (JDK-6822370). */
@JCStressTest
@Outcome(id = "true", expect = ACCEPTABLE, desc = "The sleeper saw the flag")
@Outcome(expect = FORBIDDEN, desc = "The sleeper left too early")
@State
public class ParkVersusUnpark {
  private final LockFixture lock = new LockFixture();
  private volatile @Nullable StandaloneThread sleeper;
  private volatile boolean signalled;
  private boolean woken;

  @Actor
  public void sleeper() {
    lock.act(
        (self, obj) -> {
          sleeper = self;
          while (!signalled) {
            lock.vm().parts().parking().park(self, Parking.FOREVER);
          }
          woken = signalled;
        });
  }

  @Actor
  public void waker() {
    lock.act(
        (self, obj) -> {
          signalled = true;
          StandaloneThread seen = sleeper;
          if (seen != null) {
            lock.vm().parts().parking().unpark(seen);
          }
        });
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> woken);
  }
}
