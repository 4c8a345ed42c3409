package dev.mortise.heap.gc;

import dev.mortise.heap.klass.InstanceKind;
import dev.mortise.heap.klass.Shape;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;

/** One pass over the references inside objects. A subclass says what to do with each. */
public abstract class ObjectScanner {
  protected final HeapContext context;
  protected final ObjectModel model;
  private Shape[] shapes;

  protected ObjectScanner(HeapContext context) {
    this.context = context;
    model = context.model;
    shapes = context.klasses.shapes();
  }

  /** Is given the address of each reference, null or not. */
  protected abstract void visitSlot(long slot);

  /** Returns true to leave this reference object's referent unvisited. */
  protected boolean discover(@Oop long reference, InstanceKind kind) {
    return false;
  }

  /** Picks up the klasses registered since the last pass. */
  protected final void refreshShapes() {
    shapes = context.klasses.shapes();
  }

  protected final Shape shapeOf(@Oop long oop) {
    return shapes[model.klassId(oop)];
  }

  protected final void scan(@Oop long oop, Shape shape) {
    if (shape.isPlainInstance) {
      for (int offset : shape.referenceOffsets) {
        visitSlot(model.address(oop, offset));
      }
    } else if (shape.kind.isReference() && discover(oop, shape.kind)) {
      long referent = model.address(oop, context.offsets().referent());
      scanBetween(oop, shape, 0, referent);
      scanBetween(oop, shape, referent + 1, Long.MAX_VALUE);
    } else {
      scanBetween(oop, shape, 0, Long.MAX_VALUE);
    }
  }

  /** Visits the slots whose address is in {@code [from, to)}. A referent is an ordinary slot. */
  protected final void scanBetween(@Oop long oop, Shape shape, long from, long to) {
    if (shape.isObjectArray) {
      scanRun(model.elementAddress(oop, BasicType.OBJECT, 0), model.arrayLength(oop), from, to);
      return;
    }
    for (int offset : shape.referenceOffsets) {
      long slot = model.address(oop, offset);
      if (slot >= from && slot < to) {
        visitSlot(slot);
      }
    }
    Shape mirrored = shape.kind == InstanceKind.MIRROR ? context.mirroredBy(oop) : null;
    if (mirrored != null) {
      scanRun(model.address(oop, shape.instanceBytes), mirrored.staticReferenceCount, from, to);
    }
  }

  private void scanRun(long first, int count, long from, long to) {
    int step = model.referenceBytes();
    long end = Math.min(to, first + (long) count * step);
    for (long slot = Math.max(from, first); slot < end; slot += step) {
      visitSlot(slot);
    }
  }
}
