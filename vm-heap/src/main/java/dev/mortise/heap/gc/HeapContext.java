package dev.mortise.heap.gc;

import dev.mortise.heap.klass.InstanceKind;
import dev.mortise.heap.klass.KlassTable;
import dev.mortise.heap.klass.LoaderGraph;
import dev.mortise.heap.klass.Shape;
import dev.mortise.heap.oop.HandleTable;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.heap.safepoint.Safepoints;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that a collector sees of the rest of the VM: memory, object sizes, roots and references. */
public final class HeapContext {
  public final HeapMemory memory;
  public final ObjectModel model;
  public final KlassTable klasses;
  public final LoaderGraph loaders;
  public final MarkKeeper marks;
  public final HandleTable globalHandles = new HandleTable();
  public final HandleTable weakHandles = new HandleTable();
  public final References references;

  final Safepoints safepoints;
  private @Nullable GuestOffsets offsets;

  public HeapContext(
      HeapMemory memory,
      KlassTable klasses,
      LoaderGraph loaders,
      Safepoints safepoints,
      MarkKeeper marks) {
    this.memory = memory;
    this.klasses = klasses;
    this.loaders = loaders;
    this.safepoints = safepoints;
    this.marks = marks;
    model = memory.model();
    references = new References(model);
  }

  public GuestOffsets offsets() {
    return Objects.requireNonNull(
        offsets, "Heap.setOffsets must come before the first mirror, loader or reference");
  }

  void setOffsets(GuestOffsets value) {
    offsets = value;
  }

  /** Offers the strong roots that are in no handle table: the threads and the pending list. */
  public void visitThreadRoots(OopVisitor visitor) {
    safepoints.visitRoots(visitor);
    references.visitRoots(visitor);
  }

  /** Offers every reference from outside the heap, weak or strong, but for the mark keeper's. */
  public void visitAllRoots(OopVisitor visitor) {
    visitThreadRoots(visitor);
    globalHandles.visitAll(visitor);
    loaders.handles().visitAll(visitor);
    weakHandles.visitAll(visitor);
  }

  public long sizeOf(@Oop long oop, Shape shape) {
    if (shape.isPlainInstance) {
      return shape.instanceBytes;
    }
    if (shape.elementBytes != 0) {
      return model.arrayBytes(shape.elementBytes, model.arrayLength(oop));
    }
    Shape mirrored = shape.kind == InstanceKind.MIRROR ? mirroredBy(oop) : null;
    return shape.instanceBytes + (mirrored == null ? 0L : mirrored.staticBytes);
  }

  /** Returns the shape of the klass that a mirror stands for, or null if it stands for none. */
  public @Nullable Shape mirroredBy(@Oop long mirror) {
    return klasses.shapes()[model.getInt(mirror, offsets().mirrorKlassId())];
  }
}
