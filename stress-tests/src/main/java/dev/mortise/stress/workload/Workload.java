package dev.mortise.stress.workload;

/**
 * One pattern of locking, with the data that its locks guard. An instance serves one sample.
 *
 * <p>Each workload has its own loop and its own classes of lock. A shared loop would add a virtual
 * call to each operation, and a shared class would let one workload's revocations turn off
 * another's bias. Where a loop would lock one object again and again, it takes several in turn, so
 * that no compiler can merge the acquisitions.
 */
interface Workload {
  /** Performs {@code count} operations, and lets the worker think after each. */
  void operate(Worker worker, int count) throws InterruptedException;

  /** How many operations the guarded data shows. A lock that fails to exclude loses some. */
  long operationsSeen();

  /** A workload in which each worker produces for a consumer, which has a thread of its own. */
  interface WithConsumers extends Workload {
    /** Consumes until a producer has finished. */
    void consume(Worker consumer) throws InterruptedException;

    /** Ends one consumer. */
    void finish(Worker producer) throws InterruptedException;
  }
}
