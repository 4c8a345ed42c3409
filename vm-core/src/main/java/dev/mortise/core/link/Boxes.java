package dev.mortise.core.link;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.loader.ClassLoaders;
import dev.mortise.core.loader.Initializer;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

/** Converts between primitive values, as registers hold them, and the guest's wrapper objects. */
public record Boxes(GuestObjects objects, ClassLoaders loaders, Initializer initializer) {
  /** A new wrapper; a reference stays as it is, and void gives null. */
  public @Oop long box(JavaThread self, BasicType type, long value) {
    if (type == BasicType.OBJECT || type == BasicType.VOID) {
      return type == BasicType.OBJECT ? value : Oops.NULL;
    }
    long box =
        objects.newInstance(
            self, initializer.initialized(self, loaders.bootClass(self, wrapperOf(type))));
    objects.set(box, "value", value);
    return box;
  }

  /** The primitive type that an object wraps, or OBJECT if it is no wrapper. */
  public BasicType typeOf(@Oop long object) {
    String name = objects.klasses().of(object).name();
    for (BasicType type : BasicType.values()) {
      if (wrapperOf(type).equals(name)) {
        return type;
      }
    }
    return BasicType.OBJECT;
  }

  /** The value in a wrapper, widened as reflection does it. */
  public long unbox(@Oop long box, BasicType wanted) {
    if (box == Oops.NULL) {
      throw GuestThrow.illegalArgument(null);
    }
    BasicType type = typeOf(box);
    return widen(type == BasicType.OBJECT ? 0 : objects.get(box, "value"), type, wanted);
  }

  /** Whether there is an identity or widening primitive conversion (JLS 5.1.2). */
  public static boolean widens(BasicType from, BasicType to) {
    String wider =
        switch (from) {
          case BOOLEAN -> "Z";
          case BYTE -> "BSIJFD";
          case SHORT -> "SIJFD";
          case CHAR -> "CIJFD";
          case INT -> "IJFD";
          case LONG -> "JFD";
          case FLOAT -> "FD";
          case DOUBLE -> "D";
          case OBJECT, VOID -> "";
        };
    return wider.indexOf(to.descriptor()) >= 0;
  }

  /** Applies that conversion, or else throws IllegalArgumentException. */
  public static long widen(long value, BasicType from, BasicType to) {
    if (!widens(from, to)) {
      throw GuestThrow.illegalArgument("argument type mismatch");
    }
    if (from == to || (to != BasicType.FLOAT && to != BasicType.DOUBLE)) {
      return value;
    }
    if (to == BasicType.FLOAT) {
      return Float.floatToRawIntBits((float) value);
    }
    return Double.doubleToRawLongBits(
        from == BasicType.FLOAT ? Float.intBitsToFloat((int) value) : (double) value);
  }

  private static String wrapperOf(BasicType type) {
    return switch (type) {
      case BOOLEAN -> "java/lang/Boolean";
      case BYTE -> "java/lang/Byte";
      case SHORT -> "java/lang/Short";
      case CHAR -> "java/lang/Character";
      case INT -> "java/lang/Integer";
      case LONG -> "java/lang/Long";
      case FLOAT -> "java/lang/Float";
      case DOUBLE -> "java/lang/Double";
      case OBJECT, VOID -> "";
    };
  }
}
