package dev.mortise.core.loader;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.gc.Heap;
import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.klass.LoaderGraph;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Accounts for the host memory of the classes that a program defines. They weigh little in the
 * guest's heap, so without this a program could drop any number and never cause their unloading.
 */
final class Metaspace {
  /**
   * A class costs about this much, plus some multiple of its file for tables and translated code.
   */
  private static final int BYTES_PER_CLASS = 2048;

  private static final int BYTES_PER_FILE_BYTE = 8;
  private static final long FIRST_THRESHOLD = 32L << 20;

  private final Heap heap;
  private final long limit = Runtime.getRuntime().maxMemory() / 2;
  private final Map<ClassLoaderData, Long> charges = new ConcurrentHashMap<>();
  private final AtomicLong used = new AtomicLong();
  private final AtomicLong hostGarbage = new AtomicLong();
  private volatile long threshold = Math.min(FIRST_THRESHOLD, limit);

  Metaspace(Heap heap, LoaderGraph graph) {
    this.heap = heap;
    graph.onUnload(this::refund);
  }

  private void refund(ClassLoaderData dead) {
    long bytes = Objects.requireNonNullElse(charges.remove(dead), 0L);
    used.addAndGet(-bytes);
    hostGarbage.addAndGet(bytes);
  }

  /** Makes room for one more class. May collect, and throws the guest's OutOfMemoryError. */
  void charge(JavaThread self, ClassLoaderData data, int fileBytes) {
    long bytes = BYTES_PER_CLASS + (long) BYTES_PER_FILE_BYTE * fileBytes;
    if (used.get() + bytes > threshold && !data.isPermanent()) {
      heap.collect(self);
      threshold = Math.min(Math.max(2 * used.get(), FIRST_THRESHOLD), limit);
    }
    // Unloaded classes are old in the host's heap, which would grow to its limit before freeing
    // any.
    if (hostGarbage.get() > threshold && hostGarbage.getAndSet(0) > 0) {
      System.gc();
    }
    if (used.get() + bytes > limit) {
      throw GuestThrow.outOfMemory("Metaspace");
    }
    used.addAndGet(bytes);
    charges.merge(data, bytes, Long::sum);
  }
}
