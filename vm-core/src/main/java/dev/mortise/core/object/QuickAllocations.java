package dev.mortise.core.object;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.gc.Allocator;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassSpace;
import dev.mortise.heap.klass.KlassTable;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

/**
 * The common cases of the allocations that natives and rare instructions make, for compiled code.
 * None reaches a safepoint or throws: each returns null if the full path must take over. What they
 * fill is young, and so needs no card marked.
 */
public record QuickAllocations(
    Allocator allocator,
    ObjectModel model,
    KlassTable klasses,
    GuestObjects objects,
    int cloneableId,
    int cloneableOffset) {
  /** Up to this size a loop beats the host's copying routine. */
  private static final int SHORT_BYTES = 128;

  public QuickAllocations(GuestObjects objects) {
    this(
        objects.heap().allocator(),
        objects.model(),
        objects.klasses(),
        objects,
        objects.core().cloneable.id(),
        objects.core().cloneable.superCheckOffset());
  }

  /** {@code Object.clone}. */
  public @Oop long tryClone(JavaThread self, @Oop long original) {
    int id = model.klassId(original);
    Klass klass = klasses.get(id);
    if (klass instanceof ArrayKlass array) {
      return tryCloneArray(self, original, id, model.bytesOf(array.elementType()));
    }
    KlassSpace space = allocator.space();
    return space.isSubtypeQuick(id, cloneableId, cloneableOffset) && !space.hasFinalizer(id)
        ? tryCloneInstance(self, original, id, ((JavaClass) klass).instanceBytes())
        : Oops.NULL;
  }

  public @Oop long tryCloneArray(
      JavaThread self, @Oop long original, int klassId, int elementBytes) {
    int length = model.arrayLength(original);
    long copy = allocator.tryAllocateArray(self, klassId, elementBytes, length);
    return filled(copy, original, model.arrayBytes(elementBytes, length));
  }

  /** The class is cloneable and has no finalizer. */
  public @Oop long tryCloneInstance(JavaThread self, @Oop long original, int klassId, int bytes) {
    return filled(allocator.tryAllocateInstance(self, klassId, bytes), original, bytes);
  }

  private @Oop long filled(@Oop long copy, @Oop long original, long bytes) {
    if (copy == Oops.NULL) {
      return copy;
    }
    if (bytes > SHORT_BYTES) {
      model.copyAllButHeader(original, copy, bytes);
    } else {
      long offset = model.headerBytes();
      if (offset % Long.BYTES != 0) {
        model.putInt(copy, offset, model.getInt(original, offset));
        offset += Integer.BYTES;
      }
      for (; offset != bytes; offset += Long.BYTES) {
        model.putLong(copy, offset, model.getLong(original, offset));
      }
    }
    UNSAFE.storeStoreFence();
    return copy;
  }

  /** {@code Array.newInstance}. */
  public @Oop long tryNewArray(JavaThread self, @Oop long component, int length) {
    ArrayKlass type = component == Oops.NULL ? null : objects.mirrored(component).arrayKlass();
    return type == null || type.id() == 0
        ? Oops.NULL
        : allocator.tryAllocateArray(self, type.id(), type.elementType(), length);
  }

  /** A multianewarray of two dimensions. */
  public @Oop long tryNewMatrix(
      JavaThread self, int klassId, int rowKlassId, int elementBytes, int rows, int columns) {
    long matrix =
        columns < 0
            ? Oops.NULL
            : allocator.tryAllocateArray(self, klassId, model.referenceBytes(), rows);
    for (int i = 0; i < rows && matrix != Oops.NULL; i++) {
      long row = allocator.tryAllocateArray(self, rowKlassId, elementBytes, columns);
      if (row == Oops.NULL) {
        return row;
      }
      model.putElement(matrix, i, row);
    }
    return matrix;
  }
}
