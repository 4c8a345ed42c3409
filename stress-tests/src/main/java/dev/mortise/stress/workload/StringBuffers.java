package dev.mortise.stress.workload;

/** One thread appends characters to {@link StringBuffer}s. */
@SuppressWarnings("JdkObsolete")
final class StringBuffers implements Workload {
  private final StringBuffer[] buffers = {
    new StringBuffer(), new StringBuffer(), new StringBuffer(), new StringBuffer()
  };
  private long appended;

  @Override
  public void operate(Worker worker, int count) {
    for (int i = 0; i < count; i++) {
      buffers[i & 3].append((char) ('a' + (i & 15)));
      worker.think();
    }
    for (StringBuffer buffer : buffers) {
      appended += buffer.length();
      buffer.setLength(0);
    }
  }

  @Override
  public long operationsSeen() {
    return appended;
  }
}
