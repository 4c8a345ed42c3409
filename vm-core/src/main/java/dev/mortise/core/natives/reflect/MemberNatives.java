package dev.mortise.core.natives.reflect;

import dev.mortise.core.classfile.Attributes;
import dev.mortise.core.classfile.ConstantPool;
import dev.mortise.core.classfile.MemberInfo;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import org.jspecify.annotations.Nullable;

/** {@code java.lang.reflect.Executable} and {@code Field}. */
public record MemberNatives(Vm vm) {
  @Native
  public byte @Nullable [] getTypeAnnotationBytes0(@Oop long member) {
    Members members = new Members(vm);
    boolean isField = vm.klasses().of(member).name().equals(Members.FIELD);
    MemberInfo info = isField ? members.field(member).info() : members.method(member).info();
    return info.attributes().bytes(Attributes.TYPE_ANNOTATIONS);
  }

  @Native
  public @Oop long getParameters0(JavaThread self, Handle executable) {
    Attributes attributes = new Members(vm).method(executable.oop()).info().attributes();
    int table = attributes.find("MethodParameters");
    if (table == Attributes.ABSENT) {
      return Oops.NULL;
    }
    JavaClass parameter = vm.bootClass(self, "java/lang/reflect/Parameter");
    return vm.objects()
        .newArray(
            self,
            vm.loaders().arrayOf(self, parameter),
            attributes.reader().readByte(table),
            i -> {
              int row = table + 1 + 4 * i;
              int flags = attributes.reader().readUnsignedShort(row + 2);
              String descriptor = "(Ljava/lang/String;ILjava/lang/reflect/Executable;I)V";
              return vm.construct(
                      self, parameter, descriptor, nameAt(attributes, row), flags, executable, i)
                  .oop();
            });
  }

  /** The format check leaves these indexes to reflection, which reports them as malformed. */
  private static @Nullable String nameAt(Attributes attributes, int row) {
    int index = attributes.reader().readUnsignedShort(row);
    return index == 0
        ? null
        : attributes
            .pool()
            .utf8(ConstantPoolNatives.checked(attributes.pool(), index, ConstantPool.UTF8));
  }
}
