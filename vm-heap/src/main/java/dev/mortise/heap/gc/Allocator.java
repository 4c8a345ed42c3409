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
    long body = self.tlabTop;
    long top = body + bytes;
    if (top > self.tlabEnd || lacksHandle(self)) {
      return Oops.NULL;
    }
    self.tlabTop = top;
    return initialize(self, body, klassId);
  }

  /** Also returns 0 for a negative length. */
  @Oop
  public long tryAllocateArray(Mutator self, int klassId, BasicType elementType, int length) {
    return tryAllocateArray(self, klassId, model.bytesOf(elementType), length);
  }

  /** For a caller that has the element's size as a constant. */
  @Oop
  public long tryAllocateArray(Mutator self, int klassId, int elementBytes, int length) {
    long body = self.tlabTop;
    long top = body + model.arrayBytes(elementBytes, length);
    if (length < 0 || top > self.tlabEnd || lacksHandle(self)) {
      return Oops.NULL;
    }
    self.tlabTop = top;
    model.initializeLength(body, length);
    return initialize(self, body, klassId);
  }

  boolean lacksHandle(Mutator self) {
    return model.usesHandles() && self.freeHandles == 0;
  }

  /** Makes an object of zeroed memory. The thread has a handle for it, if it needs one. */
  @Oop
  long initialize(Mutator self, long body, int klassId) {
    long oop = model.usesHandles() ? HandlePool.take(self) : body;
    model.initializeInstance(oop, body, space.prototypeMark(klassId), klassId);
    return oop;
  }
}
