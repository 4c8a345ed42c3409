package dev.mortise.core.verify;

import dev.mortise.core.classfile.ConstantPool;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.objectweb.asm.Opcodes;

/** Reads a constant pool and checks each entry against those that it names (JVMS 4.4). */
final class PoolFormat {
  private static final int MODULE = 19;
  private static final int PACKAGE = 20;

  private final Input in;
  private final int version;
  private final int[] tags;
  private final int[] offsets;
  private final String[] texts;
  private int bootstrapMethodsNeeded;

  PoolFormat(Input in, int version) {
    this.in = in;
    this.version = version;
    tags = new int[in.u2()];
    offsets = new int[tags.length];
    texts = new String[tags.length];
    in.require(tags.length > 0, "Illegal constant pool size 0");
    for (int index = 1; index < tags.length; index++) {
      tags[index] = in.u1();
      offsets[index] = in.position();
      readEntry(index);
      if (tags[index] == ConstantPool.LONG || tags[index] == ConstantPool.DOUBLE) {
        in.require(++index < tags.length, "Invalid last constant pool entry");
      }
    }
  }

  private void readEntry(int index) {
    int tag = tags[index];
    switch (tag) {
      case ConstantPool.UTF8 -> texts[index] = readText();
      case ConstantPool.CLASS, ConstantPool.STRING, ConstantPool.METHOD_TYPE, MODULE, PACKAGE ->
          in.skip(2);
      case ConstantPool.METHOD_HANDLE -> in.skip(3);
      case ConstantPool.INTEGER,
          ConstantPool.FLOAT,
          ConstantPool.FIELD,
          ConstantPool.METHOD,
          ConstantPool.INTERFACE_METHOD,
          ConstantPool.NAME_AND_TYPE,
          ConstantPool.DYNAMIC,
          ConstantPool.INVOKE_DYNAMIC ->
          in.skip(4);
      case ConstantPool.LONG, ConstantPool.DOUBLE -> in.skip(8);
      default -> throw in.malformed("Unknown constant tag " + tag);
    }
    if (tag >= ConstantPool.METHOD_HANDLE
        && version < (tag == ConstantPool.DYNAMIC ? Opcodes.V11 : Opcodes.V1_7)) {
      throw in.malformed("Class file version does not support constant tag " + tag);
    }
  }

  private String readText() {
    int length = in.u2();
    int start = in.skip(length);
    byte[] bytes = in.bytes();
    boolean ascii = true;
    for (int at = start; at < start + length; at++) {
      in.require(bytes[at] != 0, "Illegal UTF8 string in constant pool");
      ascii &= bytes[at] > 0;
    }
    if (ascii) {
      return new String(bytes, start, length, StandardCharsets.ISO_8859_1);
    }
    try {
      return new DataInputStream(new ByteArrayInputStream(bytes, start - 2, length + 2)).readUTF();
    } catch (IOException e) {
      throw in.malformed("Illegal UTF8 string in constant pool");
    }
  }

  void checkEntries() {
    for (int index = 1; index < tags.length; index++) {
      switch (tags[index]) {
        case ConstantPool.CLASS -> {
          if (!Names.isClassOrArray(className(index))) {
            throw in.malformed("Illegal class name \"" + className(index) + "\"");
          }
        }
        case ConstantPool.STRING -> text(first(index));
        case ConstantPool.METHOD_TYPE -> parameterSlots(text(first(index)));
        case ConstantPool.NAME_AND_TYPE ->
            checkNameAndType(text(first(index)), text(second(index)));
        case ConstantPool.FIELD, ConstantPool.METHOD, ConstantPool.INTERFACE_METHOD -> {
          expect(first(index), ConstantPool.CLASS);
          checkMember(index, tags[index] != ConstantPool.FIELD);
        }
        case ConstantPool.DYNAMIC, ConstantPool.INVOKE_DYNAMIC -> {
          bootstrapMethodsNeeded = Math.max(bootstrapMethodsNeeded, first(index) + 1);
          checkMember(index, tags[index] == ConstantPool.INVOKE_DYNAMIC);
        }
        case ConstantPool.METHOD_HANDLE -> checkHandle(index);
        case MODULE, PACKAGE -> throw in.malformed("Unknown constant tag " + tags[index]);
        default -> {}
      }
    }
  }

  private void checkNameAndType(String name, String descriptor) {
    if (descriptor.startsWith("(")) {
      checkMethod(name, descriptor);
    } else {
      checkField(name, descriptor);
    }
  }

  void checkField(String name, String descriptor) {
    if (!Names.isFieldName(name)) {
      throw in.illegal("field name", name);
    }
    if (!Names.isFieldDescriptor(descriptor)) {
      throw in.illegal("field signature", descriptor);
    }
  }

  /** Returns the local variables that the parameters fill. */
  int checkMethod(String name, String descriptor) {
    if (!Names.isMethodName(name)) {
      throw in.illegal("method name", name);
    }
    if (name.startsWith("<") && !descriptor.endsWith(")V")) {
      throw in.illegal("signature of " + name, descriptor);
    }
    return parameterSlots(descriptor);
  }

  private int parameterSlots(String descriptor) {
    int slots = Names.parameterSlots(descriptor);
    if (slots == Names.ILLEGAL) {
      throw in.illegal("method signature", descriptor);
    }
    return slots;
  }

  private void checkMember(int index, boolean isMethod) {
    String descriptor = text(second(expect(second(index), ConstantPool.NAME_AND_TYPE)));
    if (descriptor.startsWith("(") != isMethod) {
      throw in.illegal(isMethod ? "method signature" : "field signature", descriptor);
    }
    in.require(
        tags[index] != ConstantPool.METHOD || !memberName(index).equals("<clinit>"),
        "Bad method name in constant pool");
  }

  private void checkHandle(int index) {
    int kind = in.bytes()[offsets[index]];
    int member = in.u2At(offsets[index] + 1);
    boolean onInterface = version >= Opcodes.V1_8 && tag(member) == ConstantPool.INTERFACE_METHOD;
    expect(
        member,
        switch (kind) {
          case Opcodes.H_GETFIELD, Opcodes.H_GETSTATIC, Opcodes.H_PUTFIELD, Opcodes.H_PUTSTATIC ->
              ConstantPool.FIELD;
          case Opcodes.H_INVOKEVIRTUAL, Opcodes.H_NEWINVOKESPECIAL -> ConstantPool.METHOD;
          case Opcodes.H_INVOKESTATIC, Opcodes.H_INVOKESPECIAL ->
              onInterface ? ConstantPool.INTERFACE_METHOD : ConstantPool.METHOD;
          case Opcodes.H_INVOKEINTERFACE -> ConstantPool.INTERFACE_METHOD;
          default -> throw in.malformed("Bad method handle kind at constant pool index " + index);
        });
    in.require(
        kind < Opcodes.H_INVOKEVIRTUAL
            || memberName(member).equals("<init>") == (kind == Opcodes.H_NEWINVOKESPECIAL),
        "Bad method name in a method handle constant");
  }

  private String memberName(int member) {
    return text(first(expect(second(member), ConstantPool.NAME_AND_TYPE)));
  }

  int bootstrapMethodsNeeded() {
    return bootstrapMethodsNeeded;
  }

  /** The entry's tag; 0 if there is no such entry. */
  int tag(int index) {
    return index < tags.length ? tags[index] : 0;
  }

  /** Returns the index, if its entry has that tag. */
  int expect(int index, int tag) {
    if (tag(index) != tag) {
      throw in.malformed("Invalid constant pool index " + index);
    }
    return index;
  }

  void expectOrNone(int index, int tag) {
    if (index != 0) {
      expect(index, tag);
    }
  }

  String text(int index) {
    return texts[expect(index, ConstantPool.UTF8)];
  }

  String className(int index) {
    return text(first(expect(index, ConstantPool.CLASS)));
  }

  private int first(int index) {
    return in.u2At(offsets[index]);
  }

  private int second(int index) {
    return in.u2At(offsets[index] + 2);
  }
}
