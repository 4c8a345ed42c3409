package dev.mortise.stress.workload;

import java.util.Locale;

/** The built-in workloads. */
public enum WorkloadKind {
  ONE_OWNER(Threads.ONE, "one thread calls StringBuffer, Vector and Hashtable"),
  STRING_BUFFER(Threads.ONE, "one thread appends to a StringBuffer"),
  VECTOR(Threads.ONE, "one thread reads a Vector"),
  HASHTABLE(Threads.ONE, "one thread searches a Hashtable"),
  NESTED(Threads.ONE, "one thread nests three locks and re-enters the first"),
  HAND_OFF(Threads.PAIRS, "a producer locks each new object, then a consumer does"),
  HOT_LOCK(Threads.ANY, "every thread takes the same lock"),
  SHARED_MAP(Threads.ANY, "every thread updates one hash map"),
  TRANSFERS(Threads.ANY, "each transfer locks two of 64 accounts"),
  WAIT_NOTIFY(Threads.PAIRS, "producers and consumers share a bounded buffer");

  private enum Threads {
    ONE,
    PAIRS,
    ANY
  }

  private final Threads threads;
  private final String description;

  WorkloadKind(Threads threads, String description) {
    this.threads = threads;
    this.description = description;
  }

  /** The name on the command line and in reports. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String description() {
    return description;
  }

  /** The number of threads nearest to the wanted one with which this workload can run. */
  public int threadsFor(int wanted) {
    return switch (threads) {
      case ONE -> 1;
      case PAIRS -> wanted + wanted % 2;
      case ANY -> wanted;
    };
  }

  /** How many of the threads perform operations; the others consume. */
  int workersAmong(int threadCount) {
    return threads == Threads.PAIRS ? threadCount / 2 : threadCount;
  }

  Workload create(int workers) {
    return switch (this) {
      case ONE_OWNER -> new OneOwner();
      case STRING_BUFFER -> new StringBuffers();
      case VECTOR -> new Vectors();
      case HASHTABLE -> new Hashtables();
      case NESTED -> new NestedLocks();
      case HAND_OFF -> new HandOff(workers);
      case HOT_LOCK -> new HotLock();
      case SHARED_MAP -> new SharedMap();
      case TRANSFERS -> new Transfers();
      case WAIT_NOTIFY -> new BoundedBuffer();
    };
  }
}
