package dev.mortise.heap.gc;

import dev.mortise.heap.klass.KlassSpace;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.Mutator;

/**
 * The fast path of allocation: a bump of the thread's own zeroed buffer. It never reaches a
 * safepoint, and returns 0 when {@link Heap} must take over. A record, so that the host JIT folds
 * it.
 */
public record Allocator(ObjectModel model, KlassSpace space) {
  @Oop
  public long tryAllocateInstance(Mutator self, int klassId, int bytes) {
    long oop = self.tlabTop;
    long top = oop + bytes;
    if (top > self.tlabEnd) {
      return Oops.NULL;
    }
    self.tlabTop = top;
    model.initializeInstance(oop, space.prototypeMark(klassId), klassId);
    return oop;
  }

  /** Also returns 0 for a negative length. */
  @Oop
  public long tryAllocateArray(Mutator self, int klassId, BasicType elementType, int length) {
    return tryAllocateArray(self, klassId, model.bytesOf(elementType), length);
  }

  /** For a caller that has the element's size as a constant. */
  @Oop
  public long tryAllocateArray(Mutator self, int klassId, int elementBytes, int length) {
    long oop = self.tlabTop;
    long top = oop + model.arrayBytes(elementBytes, length);
    if (length < 0 || top > self.tlabEnd) {
      return Oops.NULL;
    }
    self.tlabTop = top;
    model.initializeArray(oop, space.prototypeMark(klassId), klassId, length);
    return oop;
  }
}
