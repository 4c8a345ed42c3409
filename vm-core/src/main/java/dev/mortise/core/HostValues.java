package dev.mortise.core;

import dev.mortise.core.link.Boxes;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.BasicType;
import org.jspecify.annotations.Nullable;

/** Converts between the host's boxed primitives and values as the guest's registers hold them. */
final class HostValues {
  private HostValues() {}

  /** The primitive type of a box; OBJECT for a string or null. */
  static BasicType typeOf(@Nullable Object value) {
    return switch (value) {
      case null -> BasicType.OBJECT;
      case String _ -> BasicType.OBJECT;
      case Boolean _ -> BasicType.BOOLEAN;
      case Byte _ -> BasicType.BYTE;
      case Short _ -> BasicType.SHORT;
      case Character _ -> BasicType.CHAR;
      case Integer _ -> BasicType.INT;
      case Long _ -> BasicType.LONG;
      case Float _ -> BasicType.FLOAT;
      case Double _ -> BasicType.DOUBLE;
      default ->
          throw new IllegalArgumentException(
              "only primitives and strings can be passed to a guest, not a "
                  + value.getClass().getTypeName());
    };
  }

  /** An argument for {@code Vm.call}, widened to its parameter's type. */
  static @Nullable Object toGuest(@Nullable Object value, BasicType parameter) {
    return parameter == BasicType.OBJECT
        ? value
        : (Object) Boxes.widen(Vm.valueOf(value), typeOf(value), parameter);
  }

  static @Nullable Object toHost(Vm vm, long value, BasicType type) {
    return switch (type) {
      case BOOLEAN -> (int) value != 0;
      case BYTE -> (byte) value;
      case SHORT -> (short) value;
      case CHAR -> (char) value;
      case INT -> (int) value;
      case LONG -> value;
      case FLOAT -> Float.intBitsToFloat((int) value);
      case DOUBLE -> Double.longBitsToDouble(value);
      case OBJECT -> vm.strings().toHostOrNull(value);
      case VOID -> null;
    };
  }
}
