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

/** A hash goes into a monitor that is being deflated. */
@JCStressTest
@Outcome(id = "true", expect = ACCEPTABLE, desc = "The hash survived, whichever step came first")
@Outcome(expect = FORBIDDEN, desc = "Deflation restored a mark older than the hash")
@State
public class HashVersusDeflation {
  private final LockFixture lock = new LockFixture();
  private int hash;

  @Actor
  public void hash() {
    lock.inflate();
    lock.act((self, obj) -> hash = self.hash(obj));
  }

  @Actor
  public void deflate() {
    lock.act((self, obj) -> self.deflateIdle());
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.hash(obj) == hash);
  }
}
