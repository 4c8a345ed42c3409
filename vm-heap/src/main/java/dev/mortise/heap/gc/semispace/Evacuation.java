package dev.mortise.heap.gc.semispace;

import dev.mortise.heap.gc.FullTracer;
import dev.mortise.heap.gc.HeapContext;
import dev.mortise.heap.gc.Space;
import dev.mortise.heap.gc.Words;
import dev.mortise.heap.klass.Shape;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

/**
 * Copies every live object into one half of the heap. The copy keeps the mark word, lock bits and
 * all, and the abandoned object's mark becomes the new address.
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
    if (oop >= to.start && oop < to.end) {
      return oop;
    }
    long mark = model.mark(oop);
    return MarkWord.isForwarded(mark) ? MarkWord.forwardee(mark) : Oops.NULL;
  }

  @Oop
  private long copy(@Oop long oop) {
    Shape shape = shapeOf(oop);
    long bytes = context.sizeOf(oop, shape);
    long copy = to.top;
    to.top = copy + bytes;
    Words.copy(oop, copy, bytes);
    model.setMark(oop, MarkWord.forwardedTo(copy));
    reached(copy, shape);
    return copy;
  }
}
