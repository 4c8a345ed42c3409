package dev.mortise.stress.workload;

/** Every thread increments one counter. */
final class HotLock implements Workload {
  private static final class Counter {
    private long value;

    synchronized void increment() {
      value++;
    }
  }

  /** Volatile, so that no compiler can know two iterations to take the same lock and merge them. */
  private volatile Counter counter = new Counter();

  @Override
  public void operate(Worker worker, int count) {
    for (int i = 0; i < count; i++) {
      counter.increment();
      worker.think();
    }
  }

  @Override
  public long operationsSeen() {
    return counter.value;
  }
}
