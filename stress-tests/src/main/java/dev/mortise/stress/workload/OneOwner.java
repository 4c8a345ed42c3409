package dev.mortise.stress.workload;

/** One thread divides its operations among the JDK's three classic synchronized classes. */
final class OneOwner implements Workload {
  private final StringBuffers buffers = new StringBuffers();
  private final Vectors vectors = new Vectors();
  private final Hashtables tables = new Hashtables();

  @Override
  public void operate(Worker worker, int count) {
    int third = count / 3;
    buffers.operate(worker, third);
    vectors.operate(worker, third);
    tables.operate(worker, count - 2 * third);
  }

  @Override
  public long operationsSeen() {
    return buffers.operationsSeen() + vectors.operationsSeen() + tables.operationsSeen();
  }
}
