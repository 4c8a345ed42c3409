package dev.mortise.core.thread;

/** Counts one VM's platform threads, for the guest's management beans. */
public final class ThreadCensus {
  private volatile boolean timesWaits;
  private long started;
  private int live;
  private int peak;
  private long bytesOfEndedThreads;

  public synchronized void threadStarted() {
    started++;
    peak = Math.max(peak, ++live);
  }

  public synchronized void threadEnded(long allocatedBytes) {
    live--;
    bytesOfEndedThreads += allocatedBytes;
  }

  public synchronized long started() {
    return started;
  }

  public synchronized int live() {
    return live;
  }

  public synchronized int peak() {
    return peak;
  }

  public synchronized void resetPeak() {
    peak = live;
  }

  public synchronized long bytesOfEndedThreads() {
    return bytesOfEndedThreads;
  }

  /** Whether threads read the clock as they block and wait. */
  public boolean timesWaits() {
    return timesWaits;
  }

  public void timeWaits(boolean enabled) {
    timesWaits = enabled;
  }
}
