package dev.mortise.core.natives.reflect;

import dev.mortise.core.classfile.Attributes;
import dev.mortise.core.classfile.ClassFile;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.link.AccessControl;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads how classes enclose, host and permit one another. */
record Nesting(Vm vm) {
  /** The enclosing class, method name and method descriptor of a local or anonymous class. */
  @Oop
  long enclosingMethod(JavaThread self, JavaClass type) {
    int attribute = type.file().attributes().find("EnclosingMethod");
    if (attribute == Attributes.ABSENT) {
      return Oops.NULL;
    }
    Klass enclosing =
        vm.resolver().klass(self, type, type.file().reader().readUnsignedShort(attribute));
    int method = type.file().reader().readUnsignedShort(attribute + 2);
    String name = method == 0 ? null : type.pool().nameOf(method);
    String descriptor = method == 0 ? null : type.pool().descriptorOf(method);
    return vm.objects()
        .newArray(
            self,
            vm.core().arrayOf(BasicType.OBJECT),
            3,
            i ->
                i == 0
                    ? enclosing.mirror()
                    : vm.strings().create(self, i == 1 ? name : descriptor));
  }

  @Nullable Klass declaringClass(JavaThread self, JavaClass type) {
    ClassFile.InnerClass row = type.file().asInnerClass();
    if (row == null || row.outer() == 0) {
      return null;
    }
    Klass outer = vm.resolver().klass(self, type, row.outer());
    checkMembership(outer, type);
    return outer;
  }

  List<Klass> memberClasses(JavaThread self, JavaClass type) {
    List<Klass> members = new ArrayList<>();
    for (ClassFile.InnerClass row : type.file().innerClasses()) {
      if (row.outer() != 0 && type.pool().text(row.outer()).equals(type.name())) {
        members.add(vm.resolver().klass(self, type, row.inner()));
      }
    }
    return members;
  }

  private static void checkMembership(Klass outer, JavaClass inner) {
    if (outer instanceof JavaClass type) {
      for (ClassFile.InnerClass row : type.file().innerClasses()) {
        if (row.outer() != 0
            && type.pool().text(row.outer()).equals(type.name())
            && type.pool().text(row.inner()).equals(inner.name())) {
          return;
        }
      }
    }
    throw GuestThrow.incompatibleChange(
        outer.externalName()
            + " and "
            + inner.externalName()
            + " disagree on InnerClasses attribute");
  }

  /** The host, then each class that it lists and that agrees. */
  List<Klass> nestMembers(JavaThread self, JavaClass type) {
    AccessControl access = vm.resolver().access();
    JavaClass host = access.nestHost(self, type);
    List<Klass> members = new ArrayList<>(List.of(host));
    for (JavaClass listed : loadable(self, host, "NestMembers")) {
      if (access.nestHost(self, listed).equals(host)) {
        members.add(listed);
      }
    }
    return members;
  }

  /** The classes that an attribute lists, without those that do not resolve. */
  List<JavaClass> loadable(JavaThread self, JavaClass type, String attribute) {
    List<JavaClass> classes = new ArrayList<>();
    for (int index : type.file().attributes().indexes(attribute)) {
      try {
        if (vm.resolver().klass(self, type, index) instanceof JavaClass listed) {
          classes.add(listed);
        }
      } catch (GuestThrow thrown) {
        vm.throwables().discardUnlessFatal(self, thrown);
      }
    }
    return classes;
  }
}
