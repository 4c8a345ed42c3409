package dev.mortise.heap.gc;

import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.klass.Shape;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

/** Walks all that the roots reach, and fails at the first stale reference or missed barrier. */
final class HeapVerifier extends HeapWalker {
  private final Collector collector;

  HeapVerifier(HeapContext context, Collector collector) {
    super(context);
    this.collector = collector;
  }

  /** Throws {@link IllegalStateException} if the heap is corrupt. The world is stopped. */
  void verify() {
    walk(_ -> {});
    verifyLoaders();
  }

  private void verifyLoaders() {
    holder = Oops.NULL;
    for (ClassLoaderData data : context.loaders.all()) {
      long loader = data.loader();
      if (loader != Oops.NULL
          && model.getInt(loader, context.offsets().loaderDataId()) != data.owner().id()) {
        throw corrupt(loader, "is a loader that does not hold the id of its data");
      }
    }
  }

  @Override
  protected void visitSlot(long slot) {
    long oop = model.loadSlot(slot);
    if (oop != Oops.NULL) {
      visit(oop);
      if (!collector.isRemembered(slot, model.body(oop))) {
        throw corrupt(
            oop, "was stored at offset " + (slot - model.body(holder)) + " with no card mark");
      }
    }
  }

  @Override
  public long visit(@Oop long oop) {
    if (model.usesHandles() && !context.memory.handles().isInUse(oop)) {
      throw corrupt(oop, "is not a handle in use");
    }
    long body = model.body(oop);
    if (body % ObjectModel.OBJECT_ALIGNMENT != 0 || !collector.isAllocated(body, Long.BYTES)) {
      throw corrupt(oop, "is not in allocated memory");
    }
    if (model.objectAt(body) != oop) {
      throw corrupt(oop, "names a body that belongs to another handle");
    }
    return super.visit(oop);
  }

  @Override
  void found(@Oop long oop) {
    Shape[] shapes = context.klasses.shapes();
    int id = model.klassId(oop);
    if (id <= 0 || id >= shapes.length || shapes[id] == null) {
      throw corrupt(oop, "has the unknown klass id " + id);
    }
    if (MarkWord.isForwarded(model.mark(oop))) {
      throw corrupt(oop, "has a forwarded mark");
    }
    long bytes = context.sizeOf(oop, shapes[id]);
    if (bytes < model.headerBytes() || !collector.isAllocated(model.body(oop), bytes)) {
      throw corrupt(oop, "has the impossible size " + bytes);
    }
  }

  private IllegalStateException corrupt(@Oop long oop, String problem) {
    String source =
        holder == Oops.NULL
            ? "a root"
            : "the " + context.klasses.of(holder) + " at 0x" + Long.toHexString(holder);
    return new IllegalStateException(
        "Corrupt heap: 0x" + Long.toHexString(oop) + ", held by " + source + ", " + problem);
  }
}
