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

/** A thread that holds the lock and one that does not both ask for the first hash. */
@JCStressTest
@Outcome(id = "true", expect = ACCEPTABLE, desc = "The hash survived, whichever step came first")
@Outcome(expect = FORBIDDEN, desc = "There were two hashes, or the exit overwrote one")
@State
public class HashVersusExit {
  private final LockFixture lock = new LockFixture();
  private int hash;
  private int ownersHash;

  @Actor
  public void hash() {
    lock.act((self, obj) -> hash = self.hash(obj));
  }

  @Actor
  public void owner() {
    lock.act(
        (self, obj) -> {
          self.holding(obj, lock::dawdle);
          self.holding(obj, () -> ownersHash = self.hash(obj));
        });
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> self.hash(obj) == hash && hash == ownersHash);
  }
}
