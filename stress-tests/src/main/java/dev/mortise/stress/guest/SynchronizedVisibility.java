package dev.mortise.stress.guest;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** What one holder wrote with plain stores, the next one sees whole. */
@JCStressTest
@Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "The reader held the lock first")
@Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "The writer held the lock first")
@Outcome(expect = FORBIDDEN, desc = "The reader saw half of the writer's critical section")
@State
public class SynchronizedVisibility {
  private int first;
  private int second;

  @Actor
  public synchronized void writer() {
    first = 1;
    second = 1;
  }

  @Actor
  public synchronized void reader(II_Result result) {
    result.r2 = second;
    result.r1 = first;
  }
}
