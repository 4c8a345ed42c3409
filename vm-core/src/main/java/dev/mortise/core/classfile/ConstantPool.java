package dev.mortise.core.classfile;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** The symbolic entries of one class file, read on demand. */
public final class ConstantPool {
  public static final int UTF8 = 1;
  public static final int INTEGER = 3;
  public static final int FLOAT = 4;
  public static final int LONG = 5;
  public static final int DOUBLE = 6;
  public static final int CLASS = 7;
  public static final int STRING = 8;
  public static final int FIELD = 9;
  public static final int METHOD = 10;
  public static final int INTERFACE_METHOD = 11;
  public static final int NAME_AND_TYPE = 12;
  public static final int METHOD_HANDLE = 15;
  public static final int METHOD_TYPE = 16;
  public static final int DYNAMIC = 17;
  public static final int INVOKE_DYNAMIC = 18;

  private final ClassReader reader;
  private final char[] buffer;

  ConstantPool(ClassReader reader) {
    this.reader = reader;
    this.buffer = new char[reader.getMaxStringLength()];
  }

  public int size() {
    return reader.getItemCount();
  }

  /** The entry's tag, or 0 for index 0 and for the second half of a long or double. */
  public int tag(int index) {
    int offset = reader.getItem(index);
    return offset == 0 ? 0 : reader.readByte(offset - 1);
  }

  /** The text that the two-byte index at this file offset names; null for index 0. */
  public synchronized @Nullable String optionalTextAt(int offset) {
    return reader.readUTF8(offset, buffer);
  }

  public String textAt(int offset) {
    return Objects.requireNonNull(optionalTextAt(offset));
  }

  /** The text of a UTF8 entry. */
  public String utf8(int index) {
    int offset = reader.getItem(index);
    byte[] bytes = reader.readBytes(offset, 2 + reader.readUnsignedShort(offset));
    try {
      return new DataInputStream(new ByteArrayInputStream(bytes)).readUTF();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text of a class, string or method type entry. */
  public String text(int index) {
    return textAt(reader.getItem(index));
  }

  /** The bits of an int or float entry. */
  public int intBits(int index) {
    return reader.readInt(reader.getItem(index));
  }

  /** The bits of a long or double entry. */
  public long longBits(int index) {
    return reader.readLong(reader.getItem(index));
  }

  /** The class entry of a member reference, or the bootstrap method number of a dynamic entry. */
  public int ownerIndex(int index) {
    return reader.readUnsignedShort(reader.getItem(index));
  }

  public int nameAndTypeIndex(int index) {
    return reader.readUnsignedShort(reader.getItem(index) + 2);
  }

  /** The name in a member reference or dynamic entry. */
  public String memberName(int index) {
    return nameOf(nameAndTypeIndex(index));
  }

  public String memberDescriptor(int index) {
    return descriptorOf(nameAndTypeIndex(index));
  }

  public String nameOf(int nameAndType) {
    return textAt(reader.getItem(nameAndType));
  }

  public String descriptorOf(int nameAndType) {
    return textAt(reader.getItem(nameAndType) + 2);
  }

  public int handleKind(int index) {
    return reader.readByte(reader.getItem(index));
  }

  public int handleMember(int index) {
    return reader.readUnsignedShort(reader.getItem(index) + 1);
  }
}
