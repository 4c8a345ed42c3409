package dev.mortise.stress.workload;

import dev.mortise.stress.workload.SampleRequest.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/**
 * Runs a fresh instance of a workload once, and checks that it lost no operation.
 *
 * <p>The calling thread builds the workload and is its first worker, so a single-threaded workload
 * has one owner from its construction to its check.
 */
final class Sample {
  /** Operations between two looks at the stop flag. */
  private static final int BATCH = 250;

  private interface Task {
    void run() throws InterruptedException;
  }

  private final SampleRequest request;
  private final int workers;
  private final Workload workload;
  private final long[] operationsByWorker;
  private final LatencyHistogram[] latencies;
  private final CountDownLatch ready;
  private final CountDownLatch go = new CountDownLatch(1);
  private volatile boolean stop;

  Sample(SampleRequest request) {
    this(request, request.kind().create(request.kind().workersAmong(request.threads())));
  }

  Sample(SampleRequest request, Workload workload) {
    this.request = request;
    this.workload = workload;
    workers = request.kind().workersAmong(request.threads());
    operationsByWorker = new long[workers];
    latencies = new LatencyHistogram[workers];
    // Every thread but the caller, and the timer.
    ready = new CountDownLatch(request.threads());
  }

  SampleResult take() throws InterruptedException {
    List<Thread> others = new ArrayList<>();
    for (int i = 0; i < workers; i++) {
      int index = i;
      if (index != 0) {
        others.add(start(() -> work(index)));
      }
      if (workload instanceof Workload.WithConsumers paired) {
        others.add(start(() -> paired.consume(new Worker(index, request.work()))));
      }
    }
    Thread timer = start(this::stopOnTime);
    ready.await();

    long start = System.nanoTime();
    go.countDown();
    work(0);
    for (Thread other : others) {
      other.join();
    }
    long nanos = System.nanoTime() - start;
    timer.join();
    return result(nanos);
  }

  private Thread start(Task task) {
    Thread thread =
        new Thread(
            () -> {
              try {
                ready.countDown();
                go.await();
                task.run();
              } catch (InterruptedException e) {
                throw new IllegalStateException("nothing interrupts a workload", e);
              }
            });
    thread.start();
    return thread;
  }

  private void stopOnTime() throws InterruptedException {
    if (request.mode() != Mode.FIXED) {
      Thread.sleep(request.amount());
      stop = true;
    }
  }

  private void work(int index) throws InterruptedException {
    boolean timeEach = request.mode() == Mode.LATENCY;
    Worker worker = new Worker(index, timeEach ? 0 : request.work());
    latencies[index] = new LatencyHistogram();
    operationsByWorker[index] = timeEach ? timeOperations(worker) : runBatches(worker);
    if (workload instanceof Workload.WithConsumers paired) {
      paired.finish(worker);
    }
  }

  private long runBatches(Worker worker) throws InterruptedException {
    long quota =
        request.mode() == Mode.FIXED
            ? (request.amount() + worker.index()) / workers
            : Long.MAX_VALUE;
    long done = 0;
    // At least one batch, even if the time is up before this thread is first scheduled.
    while (done < quota && (done == 0 || !stop)) {
      int count = (int) Math.min(BATCH, quota - done);
      workload.operate(worker, count);
      done += count;
    }
    return done;
  }

  /** The worker was made not to think; a second one does that, off the clock. */
  private long timeOperations(Worker worker) throws InterruptedException {
    Worker thinker = new Worker(worker.index(), request.work());
    LatencyHistogram latency = latencies[worker.index()];
    long done = 0;
    do {
      long start = System.nanoTime();
      workload.operate(worker, 1);
      latency.record(System.nanoTime() - start);
      thinker.think();
      done++;
    } while (!stop);
    return done;
  }

  private SampleResult result(long nanos) {
    long operations = 0;
    double squares = 0;
    LatencyHistogram latency = new LatencyHistogram();
    for (int i = 0; i < workers; i++) {
      operations += operationsByWorker[i];
      squares += (double) operationsByWorker[i] * operationsByWorker[i];
      latency.add(latencies[i]);
    }
    long seen = workload.operationsSeen();
    if (seen != operations) {
      throw new IllegalStateException(
          request.kind().label() + " performed " + operations + " operations but shows " + seen);
    }
    long fairness = Math.round(1000.0 * operations * operations / (workers * squares));
    return new SampleResult(nanos, operations, fairness, latency.percentile(0.99), latency.max());
  }
}
