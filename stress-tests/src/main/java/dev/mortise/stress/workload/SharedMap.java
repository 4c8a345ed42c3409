package dev.mortise.stress.workload;

import java.util.HashMap;
import java.util.Map;

/** Every thread counts random keys in one hash map under one lock. */
final class SharedMap implements Workload {
  private static final int KEYS = 1024;

  private static final class Tally {
    private final Map<Integer, long[]> counts = new HashMap<>();

    synchronized void add(Integer key) {
      long[] count = counts.get(key);
      if (count == null) {
        count = new long[1];
        counts.put(key, count);
      }
      count[0]++;
    }
  }

  private final Tally tally = new Tally();

  @Override
  public void operate(Worker worker, int count) {
    for (int i = 0; i < count; i++) {
      tally.add(worker.nextRandom() & (KEYS - 1));
      worker.think();
    }
  }

  @Override
  public long operationsSeen() {
    long total = 0;
    for (long[] count : tally.counts.values()) {
      total += count[0];
    }
    return total;
  }
}
