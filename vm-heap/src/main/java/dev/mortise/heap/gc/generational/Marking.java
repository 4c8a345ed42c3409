package dev.mortise.heap.gc.generational;

import dev.mortise.heap.gc.FullTracer;
import dev.mortise.heap.gc.HeapContext;
import dev.mortise.heap.gc.MarkBitmap;
import dev.mortise.heap.klass.Shape;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

/** The first half of a full collection: marks every word of every live object. */
final class Marking extends FullTracer {
  private final MarkBitmap live;

  Marking(HeapContext context, MarkBitmap live) {
    super(context);
    this.live = live;
  }

  @Override
  protected void visitSlot(long slot) {
    long oop = model.loadSlot(slot);
    if (oop != Oops.NULL && !isLive(oop)) {
      mark(oop);
    }
  }

  @Override
  public long visit(@Oop long oop) {
    if (!isLive(oop)) {
      mark(oop);
    }
    return oop;
  }

  private boolean isLive(@Oop long oop) {
    return live.isMarked(model.body(oop));
  }

  private void mark(@Oop long oop) {
    Shape shape = shapeOf(oop);
    live.mark(model.body(oop), context.sizeOf(oop, shape));
    reached(oop, shape);
  }

  @Override
  protected long survivor(@Oop long oop) {
    return isLive(oop) ? oop : Oops.NULL;
  }
}
