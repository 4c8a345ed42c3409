package dev.mortise.core.compiler;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.mortise.heap.safepoint.Mutator;
import dev.mortise.heap.safepoint.Safepoints;
import dev.mortise.heap.safepoint.VmHalted;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works off the requests in the background, hottest first. It starts with the first of them. */
final class CompilerThread extends Mutator {
  private static final long STACK_BYTES = 16 << 20;

  private final TieredCompilation tiers;
  private final List<Request> queue = new ArrayList<>();
  private @Nullable Thread thread;
  private boolean closed;

  CompilerThread(TieredCompilation tiers, Safepoints safepoints) {
    super(safepoints);
    this.tiers = tiers;
  }

  synchronized void submit(Request request) {
    queue.add(request);
    notifyAll();
    if (thread == null && !closed) {
      thread = new Thread(null, this::work, "Mortise compiler", STACK_BYTES, false);
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Waits for the thread to end, since a type test may write to memory that is about to go. */
  void close() {
    Thread running;
    synchronized (this) {
      closed = true;
      running = thread;
      notifyAll();
    }
    if (running != null) {
      Uninterruptibles.joinUninterruptibly(running);
    }
  }

  private void work() {
    safepoints().attach(this);
    try {
      for (Request request = take(); request != null; request = take()) {
        leaveBlocked();
        tiers.compile(this, request);
        enterBlocked();
      }
    } catch (VmHalted | InterruptedException ended) {
      enterBlocked();
    }
  }

  private synchronized @Nullable Request take() throws InterruptedException {
    while (queue.isEmpty() && !closed) {
      wait();
    }
    int hottest = 0;
    for (int i = 1; i < queue.size(); i++) {
      hottest = queue.get(i).history().heat > queue.get(hottest).history().heat ? i : hottest;
    }
    return closed ? null : queue.remove(hottest);
  }
}
