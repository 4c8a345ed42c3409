package dev.mortise.stress.guest;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** A synchronized method and a synchronized block increment one plain field. */
@JCStressTest
@Outcome(id = "2", expect = ACCEPTABLE, desc = "Every increment was kept")
@Outcome(expect = FORBIDDEN, desc = "Both threads were inside at once")
@State
public class SynchronizedExclusion {
  private int count;

  @Actor
  public synchronized void method() {
    count++;
  }

  @Actor
  public void block() {
    synchronized (this) {
      count++;
    }
  }

  @Arbiter
  public void check(I_Result result) {
    result.r1 = count;
  }
}
