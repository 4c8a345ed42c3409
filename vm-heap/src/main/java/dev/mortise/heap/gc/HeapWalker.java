package dev.mortise.heap.gc;

import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.heap.oop.Oops;
import java.util.function.LongConsumer;

/** Finds each object that the roots reach, once, and moves nothing. The world must be stopped. */
class HeapWalker extends ObjectScanner implements OopVisitor {
  private final MarkBitmap seen;
  private final AddressStack reached;

  /** The object whose references are being visited; null while the roots are. */
  @Oop long holder;

  HeapWalker(HeapContext context) {
    super(context);
    seen = new MarkBitmap(context.memory);
    reached = new AddressStack(context.memory);
  }

  final void walk(LongConsumer action) {
    refreshShapes();
    holder = Oops.NULL;
    try {
      context.visitAllRoots(this);
      for (long i = 0; i < reached.size(); i++) {
        holder = reached.get(i);
        action.accept(holder);
        scan(holder, shapeOf(holder));
      }
    } finally {
      while (!reached.isEmpty()) {
        seen.clearBlock(model.body(reached.pop()));
      }
    }
  }

  @Override
  protected void visitSlot(long slot) {
    long oop = model.loadSlot(slot);
    if (oop != Oops.NULL) {
      visit(oop);
    }
  }

  @Override
  public long visit(@Oop long oop) {
    if (!seen.isMarked(model.body(oop))) {
      found(oop);
      seen.mark(model.body(oop), Long.BYTES);
      reached.push(oop);
    }
    return oop;
  }

  /** Sees an object before anything in it is read. */
  void found(@Oop long oop) {}
}
