package dev.mortise.heap.gc.generational;

import dev.mortise.heap.gc.Collector;
import dev.mortise.heap.gc.CollectorFactory;
import dev.mortise.heap.gc.HeapContext;

/** Makes the default collector. */
public final class GenerationalFactory implements CollectorFactory {
  @Override
  public long addressSpace(long maxBytes) {
    return Generations.addressSpace(maxBytes);
  }

  @Override
  public boolean supportsHandles() {
    return true;
  }

  @Override
  public Collector create(HeapContext context, long maxBytes, long initialBytes, boolean poison) {
    return new GenerationalCollector(context, maxBytes, initialBytes, poison);
  }
}
