package dev.mortise.stress.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Loads the VM in one dimension: {@code Scaling NAME FACTOR}. Prints the cost in nanoseconds, and
 * the bytes by which the peak of resident memory exceeds the heap in use.
 */
public final class Scaling {
  private static final int NODES = 1_000_000;
  private static final int CLASSES = 1000;
  private static final int THREADS = 200;
  private static final int MONITORS = 50_000;
  private static final int PAUSES = 40;
  private static final int HOT_CLASSES = 100;

  private record Node(@Nullable Node next, long weight) {}

  /** Defined again and again. */
  public static final class Plugin implements IntUnaryOperator {
    @Override
    public int applyAsInt(int seed) {
      int[] digits = {seed % 10, seed / 10 % 10, seed / 100 % 10};
      return Integer.rotateLeft(digits[seed & 1], digits[2]) + Integer.toString(seed).length();
    }
  }

  private static final class PluginLoader extends ClassLoader {
    IntUnaryOperator load(byte[] file) throws ReflectiveOperationException {
      Class<?> type = defineClass(null, file, 0, file.length);
      return (IntUnaryOperator) type.getConstructor().newInstance();
    }
  }

  private final List<Object> kept = new ArrayList<>();
  private long heapInUse;

  private Scaling() {}

  public static void main(String[] arguments) throws Exception {
    Scaling scaling = new Scaling();
    long nanos = scaling.run(arguments[0], Integer.parseInt(arguments[1]));
    System.out.println(nanos + " " + (peakResidentBytes() - scaling.heapInUse));
  }

  private long run(String name, int factor) throws Exception {
    long start = System.nanoTime();
    switch (name) {
      case "live-heap" -> collectWith(lists(NODES * factor));
      case "classes" -> collectWith(plugins(CLASSES * factor));
      case "threads" -> threads(THREADS * factor);
      case "monitors" -> collectWith(lockedOnce(MONITORS * factor));
      case "compilations" -> heatInTurn(plugins(HOT_CLASSES), factor);
      case "young-pause" -> {
        return youngPause(lists(NODES * factor));
      }
      default -> throw new IllegalArgumentException(name);
    }
    return System.nanoTime() - start;
  }

  private void noteHeap() {
    Runtime runtime = Runtime.getRuntime();
    heapInUse = Math.max(heapInUse, runtime.totalMemory() - runtime.freeMemory());
  }

  private void collectWith(Object live) {
    kept.add(live);
    noteHeap();
    System.gc();
  }

  private static Node[] lists(int nodes) {
    Node[] lists = new Node[1000];
    for (int i = 0; i < nodes; i++) {
      lists[i % lists.length] = new Node(lists[i % lists.length], i);
    }
    return lists;
  }

  private static List<IntUnaryOperator> plugins(int count)
      throws IOException, ReflectiveOperationException {
    byte[] file;
    try (InputStream in = Scaling.class.getResourceAsStream("Scaling$Plugin.class")) {
      file = Objects.requireNonNull(in).readAllBytes();
    }
    List<IntUnaryOperator> plugins = new ArrayList<>();
    for (int i = 0, seed = 0; i < count; i++) {
      plugins.add(new PluginLoader().load(file));
      seed = plugins.getLast().applyAsInt(seed);
    }
    return plugins;
  }

  private void heatInTurn(List<IntUnaryOperator> plugins, int rounds) {
    int sum = 0;
    for (int round = 0; round < rounds; round++) {
      for (IntUnaryOperator plugin : plugins) {
        for (int i = 0; i < 10_000; i++) {
          sum += plugin.applyAsInt(i);
        }
        noteHeap();
      }
    }
    collectWith(sum);
  }

  private void threads(int count) throws InterruptedException {
    CountDownLatch started = new CountDownLatch(count);
    Semaphore finish = new Semaphore(0);
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      threads.add(
          Thread.ofPlatform()
              .start(
                  () -> {
                    started.countDown();
                    finish.acquireUninterruptibly();
                  }));
    }
    started.await();
    collectWith(threads);
    finish.release(count);
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private static Object[] lockedOnce(int count) {
    Object[] locks = new Object[count];
    for (int i = 0; i < count; i++) {
      Object lock = new Object();
      synchronized (lock) {
        locks[i] = lock;
      }
    }
    return locks;
  }

  /** The mean pause beside these old objects, with the same young ones surviving each time. */
  private long youngPause(Object old) {
    collectWith(old);
    GarbageCollectorMXBean young =
        ManagementFactory.getGarbageCollectorMXBeans().stream()
            .filter(collector -> collector.getName().contains("Young"))
            .findFirst()
            .orElseThrow();
    long pauses = young.getCollectionCount();
    long millis = young.getCollectionTime();
    byte[][] survivors = new byte[20_000][];
    while (young.getCollectionCount() < pauses + PAUSES) {
      for (int i = 0; i < survivors.length; i++) {
        survivors[i] = new byte[100];
      }
      noteHeap();
    }

    return (young.getCollectionTime() - millis) * 1_000_000 / PAUSES;
  }

  private static long peakResidentBytes() throws IOException {
    String line =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(each -> each.startsWith("VmHWM:"))
            .findFirst()
            .orElseThrow();
    return 1024 * Long.parseLong(line.replaceAll("\\D", ""));
  }
}
