package dev.mortise.core.natives.lang;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.Native;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

/** {@code System.arraycopy}. */
public record ArrayCopy(Vm vm) {
  @Native(leaf = true)
  public void arraycopy(@Oop long from, int fromIndex, @Oop long to, int toIndex, int count) {
    ObjectModel model = vm.model();
    Klass sourceKlass = vm.klasses().of(GuestObjects.nonNull(from));
    boolean alike = model.klassId(from) == model.klassId(GuestObjects.nonNull(to));
    Klass targetKlass = alike ? sourceKlass : vm.klasses().of(to);
    if (!(sourceKlass instanceof ArrayKlass source)
        || !(targetKlass instanceof ArrayKlass target)
        || source.elementType() != target.elementType()) {
      throw mismatch(sourceKlass, targetKlass);
    }
    if ((fromIndex | toIndex | count) < 0
        || count > model.arrayLength(from) - fromIndex
        || count > model.arrayLength(to) - toIndex) {
      throw outOfBounds(
          source, model.arrayLength(from), fromIndex, model.arrayLength(to), toIndex, count);
    }
    BasicType type = source.elementType();
    if (type != BasicType.OBJECT) {
      UNSAFE.copyMemory(
          model.elementAddress(from, type, fromIndex),
          model.elementAddress(to, type, toIndex),
          (long) count * model.bytesOf(type));
    } else if (alike || source.isSubtypeOf(target)) {
      model.copyElements(from, fromIndex, to, toIndex, count);
    } else {
      copyChecked(from, fromIndex, to, toIndex, count);
    }
  }

  /** The arrays differ in class, so they cannot overlap. */
  private void copyChecked(@Oop long from, int fromIndex, @Oop long to, int toIndex, int count) {
    Klass bound = ((ArrayKlass) vm.klasses().of(to)).component();
    int acceptedId = bound.id();
    for (int i = 0; i < count; i++) {
      long element = vm.model().getElement(from, fromIndex + i);
      int id = element == Oops.NULL ? acceptedId : vm.model().klassId(element);
      if (id != acceptedId && !vm.klasses().get(id).isSubtypeOf(bound)) {
        Klass held = ((ArrayKlass) vm.klasses().of(from)).component();
        throw GuestThrow.arrayStore(
            bound.isSubtypeOf(held)
                ? "arraycopy: element type mismatch: can not cast one of the elements of "
                    + held.externalName()
                    + "[] to the type of the destination array, "
                    + bound.externalName()
                : "arraycopy: type mismatch: can not copy "
                    + held.externalName()
                    + "[] into "
                    + bound.externalName()
                    + "[]");
      }
      acceptedId = id;
      vm.model().putElement(to, toIndex + i, element);
    }
  }

  private static GuestThrow mismatch(Klass source, Klass target) {
    if (source instanceof ArrayKlass from && target instanceof ArrayKlass to) {
      return GuestThrow.arrayStore(
          "arraycopy: type mismatch: can not copy "
              + nameOf(from)
              + "[] into "
              + nameOf(to)
              + "[]");
    }
    return GuestThrow.arrayStore(
        "arraycopy: "
            + (source instanceof ArrayKlass
                ? "destination type " + target.externalName()
                : "source type " + source.externalName())
            + " is not an array");
  }

  private static GuestThrow outOfBounds(
      ArrayKlass type, int fromLength, int fromIndex, int toLength, int toIndex, int count) {
    String fault;
    int length = fromLength;
    if (fromIndex < 0) {
      fault = "source index " + fromIndex;
    } else if (toIndex < 0) {
      fault = "destination index " + toIndex;
      length = toLength;
    } else if (count < 0) {
      return GuestThrow.arrayIndex("arraycopy: length " + count + " is negative");
    } else if (count > fromLength - fromIndex) {
      fault = "last source index " + ((long) fromIndex + count);
    } else {
      fault = "last destination index " + ((long) toIndex + count);
      length = toLength;
    }
    return GuestThrow.arrayIndex(
        "arraycopy: " + fault + " out of bounds for " + nameOf(type) + "[" + length + "]");
  }

  private static String nameOf(ArrayKlass type) {
    return type.elementType() == BasicType.OBJECT ? "object array" : type.elementType().javaName();
  }
}
