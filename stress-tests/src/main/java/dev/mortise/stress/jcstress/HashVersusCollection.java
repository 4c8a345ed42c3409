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

/** The first hash is taken while the object moves (JDK-8387150). */
@JCStressTest
@Outcome(id = "true", expect = ACCEPTABLE, desc = "The hash moved with the object")
@Outcome(expect = FORBIDDEN, desc = "The hash depended on an address")
@State
public class HashVersusCollection {
  private final LockFixture lock = new LockFixture();
  private int hash;

  @Actor
  public void hash() {
    lock.act((self, obj) -> hash = self.hash(obj));
  }

  @Actor
  public void collector() {
    lock.act((self, obj) -> self.holding(obj, () -> lock.collect(self)));
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.hash(obj) == hash);
  }
}
