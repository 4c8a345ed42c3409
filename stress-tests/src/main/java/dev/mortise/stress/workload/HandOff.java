package dev.mortise.stress.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicLong;

/** Each object is locked by the thread that makes it and later by another, but never by both. */
final class HandOff implements Workload.WithConsumers {
  private static final int QUEUED_BATCHES = 16;

  private static final class Parcel {
    private int content;

    synchronized void pack() {
      content++;
    }

    synchronized int unpack() {
      return content;
    }
  }

  /** These queues take no monitor, so only the parcels' locks are measured. */
  private final List<BlockingQueue<Parcel[]>> lanes = new ArrayList<>();

  private final AtomicLong delivered = new AtomicLong();

  HandOff(int producers) {
    for (int i = 0; i < producers; i++) {
      lanes.add(new ArrayBlockingQueue<>(QUEUED_BATCHES));
    }
  }

  @Override
  public void operate(Worker producer, int count) throws InterruptedException {
    Parcel[] batch = new Parcel[count];
    for (int i = 0; i < count; i++) {
      batch[i] = new Parcel();
    }
    // Locked only once they are stored, so that no compiler can find them local and drop the locks.
    for (Parcel parcel : batch) {
      parcel.pack();
      producer.think();
    }
    lanes.get(producer.index()).put(batch);
  }

  @Override
  public void finish(Worker producer) throws InterruptedException {
    lanes.get(producer.index()).put(new Parcel[0]);
  }

  @Override
  public void consume(Worker consumer) throws InterruptedException {
    BlockingQueue<Parcel[]> lane = lanes.get(consumer.index());
    for (Parcel[] batch = lane.take(); batch.length != 0; batch = lane.take()) {
      delivered.addAndGet(unpack(consumer, batch));
    }
  }

  private static int unpack(Worker consumer, Parcel[] batch) {
    int contents = 0;
    for (Parcel parcel : batch) {
      contents += parcel.unpack();
      consumer.think();
    }
    return contents;
  }

  @Override
  public long operationsSeen() {
    return delivered.get();
  }
}
