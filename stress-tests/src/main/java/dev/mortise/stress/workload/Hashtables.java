package dev.mortise.stress.workload;

import java.util.Hashtable;

/** One thread looks keys up in {@link Hashtable}s. */
@SuppressWarnings({"JdkObsolete", "unchecked", "rawtypes"})
final class Hashtables implements Workload {
  private static final int SIZE = 64;

  private final Hashtable<Integer, Integer>[] tables = new Hashtable[4];
  private final Integer[] keys = new Integer[SIZE];
  private long sum;

  Hashtables() {
    for (int i = 0; i < SIZE; i++) {
      keys[i] = i;
    }
    for (int i = 0; i < tables.length; i++) {
      tables[i] = new Hashtable<>();
      for (Integer key : keys) {
        tables[i].put(key, 1);
      }
    }
  }

  @Override
  public void operate(Worker worker, int count) {
    long found = 0;
    for (int i = 0; i < count; i++) {
      found += tables[i & 3].getOrDefault(keys[(i >> 2) & (SIZE - 1)], 0);
      worker.think();
    }
    sum += found;
  }

  @Override
  public long operationsSeen() {
    return sum;
  }
}
