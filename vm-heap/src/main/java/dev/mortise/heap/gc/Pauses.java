package dev.mortise.heap.gc;

import dev.mortise.heap.gc.CollectionEvent.Cause;
import dev.mortise.heap.safepoint.Mutator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stops the world for the collector, and keeps the record of having done so. */
final class Pauses {
  /** The number and the total length of one kind of pause. */
  static final class Tally {
    final AtomicLong count = new AtomicLong();
    final AtomicLong nanos = new AtomicLong();
  }

  final Tally young = new Tally();
  final Tally full = new Tally();
  final List<Consumer<CollectionEvent>> listeners = new CopyOnWriteArrayList<>();

  private final HeapContext context;
  private final Collector collector;
  private final boolean verifying;
  private @Nullable HeapVerifier verifier;

  Pauses(HeapContext context, Collector collector, boolean verifying) {
    this.context = context;
    this.collector = collector;
    this.verifying = verifying;
  }

  void collect(Mutator self, Cause cause, boolean wholeHeap) {
    context.safepoints.stopTheWorld(self, new Pause(cause, wholeHeap, 0));
  }

  /** The memory is taken before the world goes on, so that no other thread gets it first. */
  long collectAndAllocate(Mutator self, long bytes) {
    Pause pause = new Pause(Cause.ALLOCATION, false, bytes);
    context.safepoints.stopTheWorld(self, pause);
    return pause.allocated;
  }

  /** The world is stopped. */
  void verify() {
    if (verifier == null) {
      verifier = new HeapVerifier(context, collector);
    }
    verifier.verify();
  }

  private final class Pause implements Runnable {
    private final Cause cause;
    private final boolean wholeHeap;
    private final long bytesWanted;
    long allocated;

    Pause(Cause cause, boolean wholeHeap, long bytesWanted) {
      this.cause = cause;
      this.wholeHeap = wholeHeap;
      this.bytesWanted = bytesWanted;
    }

    @Override
    public void run() {
      long start = System.nanoTime();
      long usedBefore = collector.usedBytes();
      long fullBefore = collector.fullCollections();
      if (verifying) {
        verify();
      }
      retireBuffers();
      if (bytesWanted > 0) {
        allocated = collector.collectAndAllocate(bytesWanted);
      } else {
        collector.collect(wholeHeap);
      }
      boolean wasFull = collector.fullCollections() != fullBefore;
      if (verifying && wasFull) {
        verify();
      }
      context.references.afterCollection();
      long nanos = System.nanoTime() - start;
      report(new CollectionEvent(cause, wasFull, usedBefore, collector.usedBytes(), nanos));
    }
  }

  private void retireBuffers() {
    for (Mutator mutator : context.safepoints.mutators()) {
      mutator.tlabTop = 0;
      mutator.tlabEnd = 0;
      mutator.freeHandles = 0;
      mutator.tlabBytes /= 4;
    }
  }

  private void report(CollectionEvent event) {
    Tally tally = event.full() ? full : young;
    tally.count.incrementAndGet();
    tally.nanos.addAndGet(event.nanos());
    for (Consumer<CollectionEvent> listener : listeners) {
      listener.accept(event);
    }
  }
}
