package dev.mortise.heap.gc.semispace;

import dev.mortise.heap.gc.FullTracer;
import dev.mortise.heap.gc.HeapContext;
import dev.mortise.heap.gc.Space;
import dev.mortise.heap.gc.Words;
import dev.mortise.heap.klass.Shape;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

/**
 * Copies every live object into one half of the heap. The copy keeps the mark word, lock bits and
 * all, and the abandoned object's mark, or else its handle, gets the new address.
 */
final class Evacuation extends FullTracer {
  private final Space to;

  Evacuation(HeapContext context, Space to) {
    super(context);
    this.to = to;
  }

  void collect(long softMillis) {
    run(softMillis);
    context.marks.sweep(survivors, true);
    context.memory.handles().sweepAll(survivors);
  }

  @Override
  protected void visitSlot(long slot) {
    long oop = model.loadSlot(slot);
    if (oop != Oops.NULL) {
      model.storeSlot(slot, visit(oop));
    }
  }

  @Override
  public long visit(@Oop long oop) {
    long known = survivor(oop);
    return known != Oops.NULL ? known : copy(oop);
  }

  @Override
  protected long survivor(@Oop long oop) {
    long body = model.body(oop);
    return body >= to.start && body < to.end ? oop : model.forwardee(oop);
  }

  @Oop
  private long copy(@Oop long oop) {
    Shape shape = shapeOf(oop);
    long bytes = context.sizeOf(oop, shape);
    long target = to.top;
    to.top = target + bytes;
    Words.copy(model.body(oop), target, bytes);
    long copy = model.forward(oop, target);
    reached(copy, shape);
    return copy;
  }
}
