package dev.mortise.heap.gc;

/** Makes one kind of {@link Collector}. It is bound by name. */
public interface CollectorFactory {
  /** How much address space, in whole pages, the collector wants for a heap with this limit. */
  long addressSpace(long maxBytes);

  /**
   * Whether the collector tells an oop from {@linkplain dev.mortise.heap.oop.ObjectModel#body its
   * body} and sweeps the {@link HandlePool}, as {@code --references=handle} needs.
   */
  default boolean supportsHandles() {
    return false;
  }

  /**
   * Makes the collector.
   *
   * @param poison whether to overwrite freed memory, so that a stale address fails at once
   */
  Collector create(HeapContext context, long maxBytes, long initialBytes, boolean poison);
}
