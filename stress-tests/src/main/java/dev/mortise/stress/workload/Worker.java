package dev.mortise.stress.workload;

/** What one thread of a workload keeps to itself. */
final class Worker {
  private final int index;
  private final int work;
  private int random;

  /**
   * @param work the steps of arithmetic that {@link #think} takes
   */
  Worker(int index, int work) {
    this.index = index;
    this.work = work;
    random = 0x9E3779B9 * (index + 1);
  }

  int index() {
    return index;
  }

  /** The work outside the lock. */
  void think() {
    if (work != 0) {
      int value = random;
      for (int step = 0; step < work; step++) {
        value = xorShift(value);
      }
      random = value;
    }
  }

  /** The next of a fixed sequence of pseudo-random numbers. */
  int nextRandom() {
    random = xorShift(random);
    return random;
  }

  private static int xorShift(int value) {
    int mixed = value ^ (value << 13);
    mixed ^= mixed >>> 17;
    return mixed ^ (mixed << 5);
  }
}
