package dev.mortise.core.natives.intrinsic;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;

/** The one check that stands between an intrinsic and raw memory. */
final class Ranges {
  private Ranges() {}

  /** The address of {@code count} elements from {@code from} on; a negative count is none. */
  static long checked(ObjectModel model, @Oop long array, BasicType type, int from, int count) {
    int length = model.arrayLength(GuestObjects.nonNull(array));
    if (count > 0 && (from < 0 || count > length - from)) {
      throw GuestThrow.indexOutOfBounds(from < 0 ? from : Math.max(from, length), length);
    }
    return model.elementAddress(array, type, from);
  }
}
