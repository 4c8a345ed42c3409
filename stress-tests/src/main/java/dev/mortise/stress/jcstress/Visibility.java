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

/** What one holder wrote with plain stores, the next one sees whole. */
@JCStressTest
@Outcome(id = "0 0", expect = ACCEPTABLE, desc = "The reader held the lock first")
@Outcome(id = "1 1", expect = ACCEPTABLE, desc = "The writer held the lock first")
@Outcome(expect = FORBIDDEN, desc = "The reader saw half of the writer's critical section")
@State
public class Visibility {
  private final LockFixture lock = new LockFixture();
  private String seen = "";

  @Actor
  public void writer() {
    lock.act(
        (self, obj) ->
            self.holding(
                obj,
                () -> {
                  self.set(obj, 0, 1);
                  lock.dawdle();
                  self.set(obj, 1, 1);
                }));
  }

  @Actor
  public void reader() {
    lock.act(
        (self, obj) ->
            self.holding(
                obj,
                () -> {
                  int second = self.get(obj, 1);
                  int first = self.get(obj, 0);
                  seen = first + " " + second;
                }));
  }

  @Arbiter
  public void check(L_Result result) {
    lock.report(result, (self, obj) -> seen);
  }
}
