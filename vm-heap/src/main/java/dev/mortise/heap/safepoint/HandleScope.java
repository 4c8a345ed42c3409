package dev.mortise.heap.safepoint;

/** Releases, when closed, the local handles that its thread has made since it was opened. */
public final class HandleScope implements AutoCloseable {
  private final Mutator mutator;
  private final int mark;

  HandleScope(Mutator mutator) {
    this.mutator = mutator;
    this.mark = mutator.handleMark();
  }

  @Override
  public void close() {
    mutator.releaseHandles(mark);
  }
}
