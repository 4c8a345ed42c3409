package dev.mortise.stress.workload;

import java.util.concurrent.atomic.AtomicLong;

/** Producers and consumers share one small buffer, and wait when it is full or empty. */
final class BoundedBuffer implements Workload.WithConsumers {
  private static final int CAPACITY = 64;
  private static final int END = 0;
  private static final int ITEM = 1;

  private final int[] items = new int[CAPACITY];
  private final AtomicLong consumed = new AtomicLong();
  private int first;
  private int size;

  @Override
  public void operate(Worker producer, int count) throws InterruptedException {
    for (int i = 0; i < count; i++) {
      put(ITEM);
      producer.think();
    }
  }

  @Override
  public void finish(Worker producer) throws InterruptedException {
    put(END);
  }

  @Override
  public void consume(Worker consumer) throws InterruptedException {
    long taken = 0;
    while (take() != END) {
      taken++;
      consumer.think();
    }
    consumed.addAndGet(taken);
  }

  private synchronized void put(int item) throws InterruptedException {
    while (size == CAPACITY) {
      wait();
    }
    items[(first + size++) % CAPACITY] = item;
    notifyAll();
  }

  private synchronized int take() throws InterruptedException {
    while (size == 0) {
      wait();
    }
    int item = items[first];
    first = (first + 1) % CAPACITY;
    size--;
    notifyAll();
    return item;
  }

  @Override
  public long operationsSeen() {
    return consumed.get();
  }
}
