package dev.mortise.core.verify;

import dev.mortise.core.classfile.Attributes;
import dev.mortise.core.classfile.ConstantPool;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks the attributes that the VM reads (JVMS 4.7). Annotations are left to reflection, and stack
 * maps to the verifier.
 */
final class AttributeFormat {
  private enum Place {
    CLASS,
    FIELD,
    METHOD,
    CODE,
    RECORD_COMPONENT
  }

  private static final int MAX_CODE_BYTES = 65535;

  private final Input in;
  private final PoolFormat pool;
  private final int version;

  // About the member whose attributes are being read.
  private int constantTag;
  private int parameterSlots;
  private int maxLocals;
  private int codeLength;

  AttributeFormat(Input in, PoolFormat pool, int version) {
    this.in = in;
    this.pool = pool;
    this.version = version;
  }

  void checkClass(int flags) {
    List<String> found = checkTable(Place.CLASS);
    in.require(
        pool.bootstrapMethodsNeeded() == 0 || found.contains("BootstrapMethods"),
        "Missing BootstrapMethods attribute");
    in.require(
        !found.contains("NestHost") || !found.contains("NestMembers"),
        "Conflicting NestHost and NestMembers attributes");
    in.require(
        !Modifier.isFinal(flags) || !found.contains("PermittedSubclasses"),
        "PermittedSubclasses attribute in final class");
  }

  void checkField(boolean isStatic, String descriptor) {
    constantTag =
        switch (descriptor) {
          case "Z", "B", "C", "S", "I" -> ConstantPool.INTEGER;
          case "J" -> ConstantPool.LONG;
          case "F" -> ConstantPool.FLOAT;
          case "D" -> ConstantPool.DOUBLE;
          case "Ljava/lang/String;" -> ConstantPool.STRING;
          default -> -1;
        };
    // An instance field's constant is ignored, which leaves it the attributes of a component.
    checkTable(isStatic ? Place.FIELD : Place.RECORD_COMPONENT);
  }

  void checkMethod(boolean needsCode, int slots) {
    parameterSlots = slots;
    in.require(
        checkTable(Place.METHOD).contains("Code") == needsCode,
        needsCode
            ? "Absent Code attribute in method that is not native or abstract"
            : "Code attribute in native or abstract methods");
  }

  /** Returns the names of the attributes that were understood. */
  private List<String> checkTable(Place place) {
    List<String> found = new ArrayList<>();
    for (int left = in.u2(); left > 0; left--) {
      String name = pool.text(in.u2());
      int length = in.u4();
      int start = in.position();
      if (!Attributes.existsIn(version, name) || !checkContent(place, name, length)) {
        in.skip(length);
      } else if (in.position() - start != length) {
        throw in.malformed("Wrong " + name + " attribute length " + length);
      } else if (!found.contains(name)) {
        found.add(name);
      } else if (!name.equals("LineNumberTable") && !name.equals("LocalVariableTable")) {
        throw in.malformed("Multiple " + name + " attributes");
      }
    }
    return found;
  }

  /** Reads the attribute, or returns false if it means nothing in this place. */
  private boolean checkContent(Place place, String name, int length) {
    if (place != Place.CODE && name.equals("Signature")) {
      pool.text(in.u2());
    } else if (place != Place.CODE
        && (name.equals(Attributes.ANNOTATIONS) || name.equals(Attributes.TYPE_ANNOTATIONS))) {
      in.skip(length);
    } else if (place == Place.FIELD && name.equals("ConstantValue")) {
      in.require(pool.tag(in.u2()) == constantTag, "Inconsistent constant value type");
    } else {
      return switch (place) {
        case CLASS -> checkInClass(name);
        case METHOD -> checkInMethod(name);
        case CODE -> checkInCode(name, length);
        case FIELD, RECORD_COMPONENT -> false;
      };
    }
    return true;
  }

  private boolean checkInClass(String name) {
    switch (name) {
      case "SourceFile" -> pool.text(in.u2());
      case "NestHost" -> pool.className(in.u2());
      case "NestMembers", "PermittedSubclasses" -> checkClassList();
      case "InnerClasses" -> checkInnerClasses();
      case "BootstrapMethods" -> checkBootstrapMethods();
      case "EnclosingMethod" -> {
        pool.className(in.u2());
        pool.expectOrNone(in.u2(), ConstantPool.NAME_AND_TYPE);
      }
      case "Record" -> {
        for (int left = in.u2(); left > 0; left--) {
          pool.checkField(pool.text(in.u2()), pool.text(in.u2()));
          checkTable(Place.RECORD_COMPONENT);
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean checkInMethod(String name) {
    switch (name) {
      case "Code" -> checkCode();
      case "Exceptions" -> checkClassList();
      case "MethodParameters" -> in.skip(4 * in.u1());
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean checkInCode(String name, int length) {
    switch (name) {
      case "StackMapTable" -> in.skip(length);
      case "LocalVariableTable" -> checkLocalVariables();
      case "LineNumberTable" -> {
        for (int left = in.u2(); left > 0; left--) {
          in.require(in.u2() < codeLength, "Invalid pc in LineNumberTable");
          in.skip(2);
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void checkClassList() {
    for (int left = in.u2(); left > 0; left--) {
      pool.className(in.u2());
    }
  }

  private void checkInnerClasses() {
    AccessFlags rules = new AccessFlags(version);
    for (int left = in.u2(); left > 0; left--) {
      int inner = pool.expect(in.u2(), ConstantPool.CLASS);
      int outer = in.u2();
      in.require(
          outer == 0 || !pool.className(outer).startsWith("["),
          "Outer class is an array class in InnerClasses attribute");
      in.require(inner != outer, "Class is both outer and inner class");
      pool.expectOrNone(in.u2(), ConstantPool.UTF8);
      int flags = rules.completeForClass(in.u2());
      in.replaceU2(in.position() - 2, flags);
      in.require(rules.suitClass(flags), "Illegal inner class modifiers");
    }
  }

  private void checkBootstrapMethods() {
    int count = in.u2();
    in.require(count >= pool.bootstrapMethodsNeeded(), "Short length on BootstrapMethods");
    for (int left = count; left > 0; left--) {
      pool.expect(in.u2(), ConstantPool.METHOD_HANDLE);
      for (int arguments = in.u2(); arguments > 0; arguments--) {
        int tag = pool.tag(in.u2());
        in.require(
            (tag >= ConstantPool.INTEGER && tag <= ConstantPool.STRING)
                || (tag >= ConstantPool.METHOD_HANDLE && tag <= ConstantPool.DYNAMIC),
            "Bad constant type of a bootstrap argument");
      }
    }
  }

  private void checkCode() {
    in.skip(2);
    maxLocals = in.u2();
    codeLength = in.u4();
    in.require(parameterSlots <= maxLocals, "Arguments can't fit into locals");
    in.require(codeLength > 0 && codeLength <= MAX_CODE_BYTES, "Invalid method Code length");
    in.skip(codeLength);
    for (int left = in.u2(); left > 0; left--) {
      int start = in.u2();
      int end = in.u2();
      in.require(start < end && end <= codeLength, "Illegal exception table range");
      in.require(in.u2() < codeLength, "Illegal exception table handler");
      pool.expectOrNone(in.u2(), ConstantPool.CLASS);
    }
    checkTable(Place.CODE);
  }

  private void checkLocalVariables() {
    for (int left = in.u2(); left > 0; left--) {
      int start = in.u2();
      in.require(
          start < codeLength && start + in.u2() <= codeLength,
          "Invalid range in LocalVariableTable");
      String name = pool.text(in.u2());
      String descriptor = pool.text(in.u2());
      pool.checkField(name, descriptor);
      in.require(
          in.u2() + Type.of(descriptor).slots() <= maxLocals,
          "Invalid index in LocalVariableTable");
    }
  }
}
