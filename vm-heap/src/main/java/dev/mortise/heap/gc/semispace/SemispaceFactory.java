package dev.mortise.heap.gc.semispace;

import dev.mortise.heap.gc.Collector;
import dev.mortise.heap.gc.CollectorFactory;
import dev.mortise.heap.gc.HeapContext;
import dev.mortise.heap.gc.Space;
import dev.mortise.heap.memory.Memory;

/** Makes the semispace collector, whose two halves share the heap limit. */
public final class SemispaceFactory implements CollectorFactory {
  @Override
  public long addressSpace(long maxBytes) {
    return 2 * Memory.alignUp(maxBytes / 2, Space.ALIGNMENT);
  }

  @Override
  public boolean supportsHandles() {
    return true;
  }

  @Override
  public Collector create(HeapContext context, long maxBytes, long initialBytes, boolean poison) {
    return new SemispaceCollector(context, maxBytes / 2, initialBytes / 2, poison);
  }
}
