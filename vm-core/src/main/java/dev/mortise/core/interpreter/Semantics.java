package dev.mortise.core.interpreter;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Origins;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassSpace;
import dev.mortise.heap.klass.KlassTable;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

/**
 * The checks and edge cases of the JVM's instructions, written once for both tiers. Nothing here
 * reaches a safepoint.
 */
public record Semantics(
    ObjectModel model,
    KlassTable klasses,
    KlassSpace space,
    int objectKlassId,
    int booleanArrayKlassId) {
  public Semantics(Vm vm) {
    this(
        vm.model(),
        vm.klasses(),
        vm.klasses().space(),
        vm.core().object.id(),
        vm.core().arrayOf(BasicType.BOOLEAN).id());
  }

  public static long nonZero(long divisor) {
    if (divisor == 0) {
      throw GuestThrow.divisionByZero();
    }
    return divisor;
  }

  /** Compares floats or doubles; {@code unordered} is the result if either is NaN. */
  public static int compare(double left, double right, int unordered) {
    return left < right ? -1 : left > right ? 1 : left == right ? 0 : unordered;
  }

  /** Returns the index if the array has such an element. */
  public int checkedIndex(@Oop long array, int index) {
    int length = model.arrayLength(GuestObjects.nonNull(array));
    if (Integer.compareUnsigned(index, length) >= 0) {
      throw GuestThrow.indexOutOfBounds(index, length);
    }
    return index;
  }

  /** What bastore stores: a boolean array takes only the lowest bit. */
  public byte byteFor(@Oop long array, int value) {
    return (byte) (model.klassId(array) == booleanArrayKlassId ? value & 1 : value);
  }

  public boolean isInstance(@Oop long object, Klass type) {
    return object != Oops.NULL && isSubtype(model.klassId(object), type);
  }

  /** One load and compare. False is certain only if the type is primary. */
  public boolean isKnownSubtype(int klassId, Klass type) {
    return space.isSubtypeQuick(klassId, type.id(), type.superCheckOffset());
  }

  public boolean isSubtype(int klassId, Klass type) {
    return isKnownSubtype(klassId, type)
        || (!type.isPrimary() && klasses.get(klassId).isSubtypeOf(type));
  }

  public void checkCast(@Oop long object, Klass type) {
    if (object != Oops.NULL && !isSubtype(model.klassId(object), type)) {
      throw failedCast(object, type);
    }
  }

  public GuestThrow failedCast(@Oop long object, Klass type) {
    Klass actual = klasses.of(object);
    return GuestThrow.of(
        "java/lang/ClassCastException",
        "class "
            + actual.externalName()
            + " cannot be cast to class "
            + type.externalName()
            + Origins.of(actual, type));
  }

  /** The check of aastore. */
  public void checkStore(@Oop long array, @Oop long value) {
    if (!isPlainStore(array, value)) {
      checkStoreSlowly(space.elementKlassId(model.klassId(array)), value);
    }
  }

  /** Whether a store passes that check at a glance. */
  public boolean isPlainStore(@Oop long array, @Oop long value) {
    int element = space.elementKlassId(model.klassId(array));
    return element == objectKlassId || value == Oops.NULL || model.klassId(value) == element;
  }

  private void checkStoreSlowly(int element, @Oop long value) {
    if (!isSubtype(model.klassId(value), klasses.get(element))) {
      throw GuestThrow.arrayStore(klasses.of(value).externalName());
    }
  }

  public boolean needsFinalizer(@Oop long object) {
    return space.hasFinalizer(model.klassId(object));
  }
}
