package dev.mortise.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.mortise.stress.kit.LockFixture;
import dev.mortise.sync.standalone.StandaloneThread;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A thread asks who owns a lock while the owner unlinks its records (JDK-8314225). */
@JCStressTest
@Outcome(id = "true", expect = ACCEPTABLE, desc = "The query named the thread that was inside")
@Outcome(expect = FORBIDDEN, desc = "The query missed the owner")
@State
public class OwnerQueryVersusRelocking {
  private final LockFixture lock = new LockFixture();
  private volatile @Nullable StandaloneThread inside;
  private boolean agreed;

  @Actor
  public void owner() {
    lock.act(
        (self, obj) -> {
          self.enter(obj);
          inside = self;
          self.holding(obj, lock::dawdle);
          self.poll();
          inside = null;
          lock.vm().locks().exitAllAbove(self, 0);
        });
  }

  @Actor
  public void asker() {
    lock.act(
        (self, obj) ->
            self.safepoints()
                .stopTheWorld(
                    self, () -> agreed = Objects.equals(lock.owner(self).orElse(null), inside)));
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> agreed);
  }
}
