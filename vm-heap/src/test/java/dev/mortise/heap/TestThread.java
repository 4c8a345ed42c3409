package dev.mortise.heap;

import dev.mortise.heap.safepoint.Mutator;
import dev.mortise.heap.safepoint.Safepoints;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;

/** A mutator whose only roots are its local handles. */
public final class TestThread extends Mutator {
  private TestThread(Safepoints safepoints) {
    super(safepoints);
  }

  /** Returns an attached mutator that is blocked. */
  public static TestThread blocked(Safepoints safepoints) {
    TestThread thread = new TestThread(safepoints);
    safepoints.attach(thread);
    return thread;
  }

  /** Returns an attached mutator that the calling thread runs. */
  public static TestThread running(Safepoints safepoints) {
    TestThread thread = blocked(safepoints);
    thread.leaveBlocked();
    return thread;
  }

  /** Runs this mutator on a new host thread, and detaches it at the end. */
  public FutureTask<Void> start(Thread.Builder builder, Consumer<TestThread> body) {
    FutureTask<Void> task =
        new FutureTask<>(
            () -> {
              try {
                leaveBlocked();
                body.accept(this);
              } finally {
                safepoints().detach(this);
              }
            },
            null);
    builder.start(task);
    return task;
  }
}
