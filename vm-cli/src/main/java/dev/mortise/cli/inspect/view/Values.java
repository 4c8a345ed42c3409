package dev.mortise.cli.inspect.view;

import com.google.common.base.Ascii;
import dev.mortise.cli.tool.Names;
import dev.mortise.core.classfile.Signature;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassMethod;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Guest values as text. */
public record Values(Vm vm) {
  private static final int LONGEST_STRING = 60;

  /** The fields of an instance, its own class's first. */
  public static List<Field> instanceFields(Klass klass) {
    List<Field> fields = new ArrayList<>();
    for (Klass owner = klass; owner instanceof JavaClass type; owner = type.superClass()) {
      type.fields().stream().filter(field -> !field.isStatic()).forEach(fields::add);
    }
    return fields;
  }

  static String typeName(String descriptor) {
    return Names.brief(Signature.sourceName(descriptor));
  }

  /** As its source would declare it, with no packages: {@code void run(String, int)}. */
  static String declaration(KlassMethod method) {
    Signature signature = new Signature(method.descriptor());
    return typeName(signature.resultDescriptor())
        + " "
        + method.name()
        + signature.parameterDescriptors().stream()
            .map(Values::typeName)
            .collect(Collectors.joining(", ", "(", ")"));
  }

  /** A value as a register holds it. */
  String show(BasicType type, long bits) {
    return switch (type) {
      case BOOLEAN -> String.valueOf(bits != 0);
      case CHAR -> "'" + (char) bits + "'";
      case BYTE, SHORT, INT -> String.valueOf((int) bits);
      case LONG -> String.valueOf(bits);
      case FLOAT -> String.valueOf(Float.intBitsToFloat((int) bits));
      case DOUBLE -> String.valueOf(Double.longBitsToDouble(bits));
      case OBJECT, VOID -> reference(bits);
    };
  }

  String reference(@Oop long object) {
    if (object == Oops.NULL) {
      return "null";
    }
    String text = new Names(vm).ofClassOf(object) + "@0x" + Long.toHexString(object);
    // A string that is still being constructed has no characters.
    if (vm.klasses().of(object).equals(vm.core().string)
        && vm.objects().get(object, "value") != Oops.NULL) {
      text += " \"" + Ascii.truncate(vm.strings().toHost(object), LONGEST_STRING, "...") + '"';
    }
    return Names.printable(text);
  }
}
