package dev.mortise.heap.gc.generational;

import dev.mortise.heap.gc.HeapContext;
import dev.mortise.heap.gc.MarkBitmap;
import dev.mortise.heap.gc.Tracer;
import dev.mortise.heap.klass.InstanceKind;
import dev.mortise.heap.klass.LoaderGraph;
import dev.mortise.heap.klass.Shape;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

/**
 * The first half of a full collection: marks every word of every live object, and unloads classes.
 */
final class Marking extends Tracer {
  private final MarkBitmap live;
  private final LoaderGraph loaders;
  private long oldestKeptTimestamp;
  private boolean keptSoftReferents;

  Marking(HeapContext context, MarkBitmap live) {
    super(context);
    this.live = live;
    loaders = context.loaders;
  }

  /**
   * Marks, and clears the weak references and handles to what stays unmarked.
   *
   * @param softMillis how long a soft reference may lie unused and be kept; negative keeps none
   */
  void run(long softMillis) {
    oldestKeptTimestamp =
        softMillis < 0 ? Long.MAX_VALUE : context.references.softClock() - softMillis;
    keptSoftReferents = false;
    startTracing();
    loaders.startMarking();
    context.visitThreadRoots(this);
    context.globalHandles.visitAll(this);
    finishTracing();
    context.weakHandles.visitAll(survivors);
    loaders.unloadUnmarked();
  }

  /** Whether clearing all soft references might have freed more in the last run. */
  boolean keptSoftReferents() {
    return keptSoftReferents;
  }

  @Override
  protected void drain() {
    do {
      while (!work.isEmpty()) {
        scanMarked(work.pop());
      }
    } while (loaders.traceMarked(this));
  }

  private void scanMarked(@Oop long oop) {
    scan(oop, shapeOf(oop));
  }

  @Override
  protected void visitSlot(long slot) {
    long oop = model.loadSlot(slot);
    if (oop != Oops.NULL && !live.isMarked(oop)) {
      mark(oop);
    }
  }

  @Override
  public long visit(@Oop long oop) {
    if (!live.isMarked(oop)) {
      mark(oop);
    }
    return oop;
  }

  private void mark(@Oop long oop) {
    Shape shape = shapeOf(oop);
    live.mark(oop, context.sizeOf(oop, shape));
    loaders.mark(shape.loaderData);
    if (shape.kind != InstanceKind.PLAIN) {
      markRepresentedData(oop, shape.kind);
    }
    if (!shape.isLeaf) {
      work.push(oop);
    }
  }

  /** A mirror keeps the class that it stands for, and a loader the classes that it has defined. */
  private void markRepresentedData(@Oop long oop, InstanceKind kind) {
    if (kind == InstanceKind.MIRROR) {
      Shape mirrored = context.mirroredBy(oop);
      if (mirrored != null) {
        loaders.mark(mirrored.loaderData);
      }
    } else if (kind == InstanceKind.CLASS_LOADER) {
      int id = model.getInt(oop, context.offsets().loaderDataId());
      if (id != 0) {
        loaders.mark(loaders.get(id));
      }
    }
  }

  @Override
  protected long survivor(@Oop long oop) {
    return live.isMarked(oop) ? oop : Oops.NULL;
  }

  @Override
  protected boolean keepsReferent(@Oop long softReference) {
    long timestamp = model.getLong(softReference, context.offsets().softTimestamp());
    boolean keep = timestamp >= oldestKeptTimestamp;
    keptSoftReferents |= keep;
    return keep;
  }
}
