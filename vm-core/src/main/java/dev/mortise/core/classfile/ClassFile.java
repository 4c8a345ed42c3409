package dev.mortise.core.classfile;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * One class file. Only the member tables are read up front; code and attributes stay as bytes until
 * somebody asks, since most methods never run.
 */
public final class ClassFile {
  /** One row of the InnerClasses attribute; the class indexes are 0 where there is none. */
  public record InnerClass(int inner, int outer, @Nullable String simpleName, int accessFlags) {}

  private final byte[] bytes;
  private final ClassReader reader;
  private final ConstantPool pool;
  private final List<MemberInfo> fields = new ArrayList<>();
  private final List<MemberInfo> methods = new ArrayList<>();
  private final Attributes attributes;
  private volatile int @Nullable [] bootstrapOffsets;

  /** The bytes must be well formed. */
  public ClassFile(byte[] bytes) {
    this.bytes = bytes;
    reader = new ClassReader(bytes);
    pool = new ConstantPool(reader);
    int interfaces = reader.header + 6;
    int fieldTable = interfaces + 2 + 2 * reader.readUnsignedShort(interfaces);
    int methodTable = readMembers(reader, pool, fieldTable, fields);
    attributes = new Attributes(reader, pool, readMembers(reader, pool, methodTable, methods));
  }

  private static int readMembers(
      ClassReader reader, ConstantPool pool, int table, List<MemberInfo> members) {
    int at = table + 2;
    for (int left = reader.readUnsignedShort(table); left > 0; left--) {
      Attributes attributes = new Attributes(reader, pool, at + 6);
      members.add(
          new MemberInfo(
              reader.readUnsignedShort(at), pool.textAt(at + 2), pool.textAt(at + 4), attributes));
      at = attributes.end();
    }
    return at;
  }

  /** The file itself, which callers must not change. */
  public byte[] bytes() {
    return bytes;
  }

  public ClassReader reader() {
    return reader;
  }

  public ConstantPool pool() {
    return pool;
  }

  public int majorVersion() {
    return reader.readUnsignedShort(6);
  }

  public int minorVersion() {
    return reader.readUnsignedShort(4);
  }

  public int accessFlags() {
    return reader.getAccess();
  }

  /** The pool index of the class itself. */
  public int thisIndex() {
    return reader.readUnsignedShort(reader.header + 2);
  }

  public String name() {
    return pool.text(thisIndex());
  }

  public @Nullable String superName() {
    int index = reader.readUnsignedShort(reader.header + 4);
    return index == 0 ? null : pool.text(index);
  }

  public List<String> interfaceNames() {
    List<String> names = new ArrayList<>();
    for (int index : attributes.indexesAt(reader.header + 6)) {
      names.add(pool.text(index));
    }
    return names;
  }

  public List<MemberInfo> fields() {
    return fields;
  }

  public List<MemberInfo> methods() {
    return methods;
  }

  public Attributes attributes() {
    return attributes;
  }

  public List<InnerClass> innerClasses() {
    List<InnerClass> rows = new ArrayList<>();
    int table = attributes.find("InnerClasses");
    int count = table == Attributes.ABSENT ? 0 : reader.readUnsignedShort(table);
    for (int at = table + 2; rows.size() < count; at += 8) {
      rows.add(
          new InnerClass(
              reader.readUnsignedShort(at),
              reader.readUnsignedShort(at + 2),
              pool.optionalTextAt(at + 4),
              reader.readUnsignedShort(at + 6)));
    }
    return rows;
  }

  /** The row that describes this class itself, if it is nested. */
  public @Nullable InnerClass asInnerClass() {
    for (InnerClass row : innerClasses()) {
      if (pool.text(row.inner()).equals(name())) {
        return row;
      }
    }
    return null;
  }

  /** As error messages put it. */
  public String kind() {
    int flags = accessFlags();
    return Modifier.isInterface(flags)
        ? "interface"
        : Modifier.isAbstract(flags) ? "abstract class" : "class";
  }

  public boolean isSealed() {
    return attributes.find("PermittedSubclasses") != Attributes.ABSENT;
  }

  /** The rows of the Record attribute, which must be present. They have no access flags. */
  public List<MemberInfo> recordComponents() {
    List<MemberInfo> components = new ArrayList<>();
    int table = attributes.find("Record");
    int at = table + 2;
    for (int left = reader.readUnsignedShort(table); left > 0; left--) {
      Attributes own = new Attributes(reader, pool, at + 4);
      components.add(new MemberInfo(0, pool.textAt(at), pool.textAt(at + 2), own));
      at = own.end();
    }
    return components;
  }

  /** The pool index of a bootstrap method's handle. */
  public int bootstrapHandle(int number) {
    return reader.readUnsignedShort(bootstrapOffset(number));
  }

  /** The pool indexes of a bootstrap method's static arguments. */
  public int[] bootstrapArguments(int number) {
    return attributes.indexesAt(bootstrapOffset(number) + 2);
  }

  private int bootstrapOffset(int number) {
    int[] offsets = bootstrapOffsets;
    if (offsets == null) {
      int table = attributes.find("BootstrapMethods");
      offsets = new int[reader.readUnsignedShort(table)];
      int at = table + 2;
      for (int i = 0; i < offsets.length; i++) {
        offsets[i] = at;
        at += 4 + 2 * reader.readUnsignedShort(at + 2);
      }
      bootstrapOffsets = offsets;
    }
    return offsets[number];
  }
}
