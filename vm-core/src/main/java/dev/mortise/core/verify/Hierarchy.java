package dev.mortise.core.verify;

import dev.mortise.core.classfile.ConstantPool;
import dev.mortise.core.classfile.MemberInfo;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.heap.klass.Klass;
import java.lang.reflect.Modifier;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers what the verifier asks about classes, and loads one only when names cannot tell. */
final class Hierarchy {
  private final JavaClass current;
  private final Type currentType;
  private final Verifier.Classes classes;

  Hierarchy(JavaClass current, Verifier.Classes classes) {
    this.current = current;
    this.classes = classes;
    // No descriptor can spell a name with a dot, just as none can name a hidden class.
    currentType = Type.named(current.isHidden() ? current.name() + ".hidden" : current.name());
  }

  JavaClass current() {
    return current;
  }

  Type currentType() {
    return currentType;
  }

  /** The tag of a pool entry that an instruction names; 0 if there is no such entry. */
  int tag(int index) {
    return index < current.pool().size() ? current.pool().tag(index) : 0;
  }

  Type classEntry(int index) {
    Rejection.unless(tag(index) == ConstantPool.CLASS, "Illegal type at constant pool entry");
    String name = current.pool().text(index);
    return name.equals(current.file().name()) ? currentType : Type.named(name);
  }

  boolean isAssignable(Type from, Type to) {
    if (from.equals(to) || to.equals(Type.TOP)) {
      return true;
    }
    if (to.kind() != Type.Kind.NAMED) {
      return false;
    }
    return switch (from.kind()) {
      case BASIC -> from.equals(Type.NULL);
      case UNINITIALIZED -> false;
      case NAMED -> to.equals(Type.OBJECT) || isSubtype(from, to);
      case UNION -> areAssignable(from.alternatives(), to);
    };
  }

  private boolean areAssignable(Set<Type> alternatives, Type to) {
    for (Type alternative : alternatives) {
      if (!isAssignable(alternative, to)) {
        return false;
      }
    }
    return true;
  }

  /** Any object passes for an interface, since calls through one are checked as they run. */
  private boolean isSubtype(Type from, Type to) {
    if (to.isArray()) {
      return to.hasReferenceElements()
          && from.hasReferenceElements()
          && isAssignable(from.element(), to.element());
    }
    Klass target = load(to);
    if (from.isArray()) {
      return to.name().equals("java/lang/Cloneable") || to.name().equals("java/io/Serializable");
    }
    return target.isInterface() || load(from).isSubtypeOf(target);
  }

  private Klass load(Type type) {
    return type.equals(currentType) ? current : classes.load(type.name());
  }

  /** The current class's superclass of that name, near or far. */
  @Nullable JavaClass superclass(Type type) {
    JavaClass ancestor = current.superClass();
    while (ancestor != null && !ancestor.name().equals(type.name())) {
      ancestor = ancestor.superClass();
    }
    return ancestor;
  }

  boolean isDirectSuperclass(Type type) {
    return type.name().equals(current.file().superName());
  }

  boolean isDirectSupertype(Type type) {
    return isDirectSuperclass(type) || current.file().interfaceNames().contains(type.name());
  }

  /** Whether a member may only be used on instances of the current class (JVMS 4.10.1.8). */
  boolean isProtectedElsewhere(Type owner, String name, String descriptor) {
    for (JavaClass holder = superclass(owner); holder != null; holder = holder.superClass()) {
      MemberInfo member = declared(holder, name, descriptor);
      if (member != null) {
        return Modifier.isProtected(member.accessFlags()) && !holder.isSamePackage(current);
      }
    }
    return false;
  }

  static @Nullable MemberInfo declared(JavaClass holder, String name, String descriptor) {
    if (descriptor.startsWith("(")) {
      Method method = holder.findDeclared(name, descriptor);
      return method == null ? null : method.info();
    }
    for (MemberInfo field : holder.file().fields()) {
      if (field.name().equals(name) && field.descriptor().equals(descriptor)) {
        return field;
      }
    }
    return null;
  }
}
