package dev.mortise.cli.inspect.view;

import dev.mortise.cli.tool.Table;
import dev.mortise.core.classfile.ConstantPool;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import java.util.List;

/** A class's constant pool, and what its entries have resolved to so far. */
public record ConstantsView(Vm vm) {
  private static final List<String> HANDLE_KINDS =
      List.of(
          "getField",
          "getStatic",
          "putField",
          "putStatic",
          "invokeVirtual",
          "invokeStatic",
          "invokeSpecial",
          "newInvokeSpecial",
          "invokeInterface");

  private record Entry(String kind, String text) {}

  public String of(Klass klass) {
    if (!(klass instanceof JavaClass type)) {
      return klass + " has no constant pool\n";
    }
    ConstantPool pool = type.pool();
    Table table = new Table("rll");
    for (int index = 1; index < pool.size(); index++) {
      if (pool.tag(index) != 0) {
        Entry entry = entry(pool, index);
        Object resolved = type.resolvedConstants().get(index);
        table.add(
            "#" + index,
            entry.kind,
            entry.text + (resolved == null ? "" : "  => " + outcome(resolved)));
      }
    }
    return "constant pool of %s: %d entries resolved, %d call sites linked\n%s"
        .formatted(type, type.resolvedConstants().size(), type.resolvedCallSites().size(), table);
  }

  private static Entry entry(ConstantPool pool, int index) {
    return switch (pool.tag(index)) {
      case ConstantPool.UTF8 -> new Entry("Utf8", pool.utf8(index));
      case ConstantPool.INTEGER -> new Entry("Integer", "" + pool.intBits(index));
      case ConstantPool.FLOAT -> new Entry("Float", "" + Float.intBitsToFloat(pool.intBits(index)));
      case ConstantPool.LONG -> new Entry("Long", "" + pool.longBits(index));
      case ConstantPool.DOUBLE ->
          new Entry("Double", "" + Double.longBitsToDouble(pool.longBits(index)));
      case ConstantPool.CLASS -> new Entry("Class", pool.text(index));
      case ConstantPool.STRING -> new Entry("String", pool.text(index));
      case ConstantPool.METHOD_TYPE -> new Entry("MethodType", pool.text(index));
      case ConstantPool.FIELD -> new Entry("Fieldref", member(pool, index));
      case ConstantPool.METHOD -> new Entry("Methodref", member(pool, index));
      case ConstantPool.INTERFACE_METHOD -> new Entry("InterfaceMethodref", member(pool, index));
      case ConstantPool.NAME_AND_TYPE -> new Entry("NameAndType", nameAndType(pool, index));
      case ConstantPool.METHOD_HANDLE ->
          new Entry(
              "MethodHandle",
              HANDLE_KINDS.get(pool.handleKind(index) - 1)
                  + " "
                  + member(pool, pool.handleMember(index)));
      case ConstantPool.DYNAMIC -> new Entry("Dynamic", dynamic(pool, index));
      case ConstantPool.INVOKE_DYNAMIC -> new Entry("InvokeDynamic", dynamic(pool, index));
      default -> new Entry("tag " + pool.tag(index), "");
    };
  }

  private static String member(ConstantPool pool, int index) {
    return pool.text(pool.ownerIndex(index))
        + "."
        + nameAndType(pool, pool.nameAndTypeIndex(index));
  }

  private static String dynamic(ConstantPool pool, int index) {
    return nameAndType(pool, pool.nameAndTypeIndex(index))
        + " by bootstrap method "
        + pool.ownerIndex(index);
  }

  private static String nameAndType(ConstantPool pool, int index) {
    return pool.nameOf(index) + ":" + pool.descriptorOf(index);
  }

  private String outcome(Object resolved) {
    return switch (resolved) {
      case Klass klass -> "klass " + klass.id();
      case Field field ->
          "offset "
              + field.offset()
              + (field.isStatic() ? " in the mirror of " : " in ")
              + field.holder();
      case Method method -> "in " + method.holder() + ", " + dispatchOf(method);
      case Handle handle -> new Values(vm).reference(handle.oop());
      default -> "failed to link";
    };
  }

  private static String dispatchOf(Method method) {
    if (method.tableIndex() < 0 || method.isStaticallyBound()) {
      return "called directly";
    }
    return (method.holder().isInterface() ? "itable entry " : "vtable slot ") + method.tableIndex();
  }
}
