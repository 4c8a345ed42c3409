package dev.mortise.heap.gc;

import dev.mortise.heap.klass.InstanceKind;
import dev.mortise.heap.klass.LoaderGraph;
import dev.mortise.heap.klass.Shape;
import dev.mortise.heap.oop.Oop;

/**
 * A trace of the whole heap, which also ages soft references and unloads classes. A subclass marks
 * or copies each object that it is offered, and calls {@link #reached} the first time.
 */
public abstract class FullTracer extends Tracer {
  /** For {@link #run}: no soft reference keeps its referent. */
  public static final long CLEAR_ALL_SOFT_REFERENCES = -1;

  private static final long SOFT_MILLIS_PER_FREE_MEGABYTE = 1000;

  private final LoaderGraph loaders;
  private long oldestKeptTimestamp;
  private boolean keptSoftReferents;

  protected FullTracer(HeapContext context) {
    super(context);
    loaders = context.loaders;
  }

  /** HotSpot's rule for how long an unused soft reference is kept. */
  public static long softMillis(long freeBytes) {
    return (freeBytes >> 20) * SOFT_MILLIS_PER_FREE_MEGABYTE;
  }

  /**
   * Traces, and clears the weak references and handles to what was not reached.
   *
   * @param softMillis how long a soft reference may lie unused and be kept; negative keeps none
   */
  public final void run(long softMillis) {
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
  public final boolean keptSoftReferents() {
    return keptSoftReferents;
  }

  /** Keeps the classes that a live object needs, and has it scanned at this address. */
  protected final void reached(@Oop long oop, Shape shape) {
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
  protected final void drain() {
    do {
      while (!work.isEmpty()) {
        scanReached(work.pop());
      }
    } while (loaders.traceMarked(this));
  }

  private void scanReached(@Oop long oop) {
    scan(oop, shapeOf(oop));
  }

  @Override
  protected final boolean keepsReferent(@Oop long softReference) {
    long timestamp = model.getLong(softReference, context.offsets().softTimestamp());
    boolean keep = timestamp >= oldestKeptTimestamp;
    keptSoftReferents |= keep;
    return keep;
  }
}
