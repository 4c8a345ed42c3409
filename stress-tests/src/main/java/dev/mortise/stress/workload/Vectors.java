package dev.mortise.stress.workload;

import java.util.Collections;
import java.util.Vector;

/** One thread reads the elements of {@link Vector}s. */
@SuppressWarnings({"JdkObsolete", "unchecked", "rawtypes"})
final class Vectors implements Workload {
  private static final int SIZE = 64;

  private final Vector<Integer>[] vectors = new Vector[4];
  private long sum;

  Vectors() {
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = new Vector<>(Collections.nCopies(SIZE, 1));
    }
  }

  @Override
  public void operate(Worker worker, int count) {
    long read = 0;
    for (int i = 0; i < count; i++) {
      read += vectors[i & 3].get((i >> 2) & (SIZE - 1));
      worker.think();
    }
    sum += read;
  }

  @Override
  public long operationsSeen() {
    return sum;
  }
}
