package dev.mortise.core.link;

import dev.mortise.core.classfile.Signature;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassMethod;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Finds a member by name and descriptor, in the orders of JVMS 5.4.3.2 to 5.4.3.4. */
public final class MemberLookup {
  private MemberLookup() {}

  public static Field field(Klass owner, String name, String descriptor) {
    Field field = owner instanceof JavaClass type ? findField(type, name, descriptor) : null;
    if (field == null) {
      throw GuestThrow.of(
          "java/lang/NoSuchFieldError",
          "Class "
              + owner.externalName()
              + " does not have member field '"
              + Signature.sourceName(descriptor)
              + " "
              + name
              + "'");
    }
    return field;
  }

  private static @Nullable Field findField(JavaClass type, String name, String descriptor) {
    for (Field field : type.fields()) {
      if (field.name().equals(name) && field.descriptor().equals(descriptor)) {
        return field;
      }
    }
    for (InstanceKlass superInterface : type.interfaces()) {
      Field inherited = findField((JavaClass) superInterface, name, descriptor);
      if (inherited != null) {
        return inherited;
      }
    }
    JavaClass parent = type.superClass();
    return parent == null ? null : findField(parent, name, descriptor);
  }

  /** A signature polymorphic method is found as declared, whatever the descriptor. */
  public static Method method(
      Klass owner, String name, String descriptor, boolean interfaceReference) {
    if (owner.isInterface() != interfaceReference) {
      throw GuestThrow.incompatibleChange(
          interfaceReference
              ? "Found class " + owner.externalName() + ", but interface was expected"
              : "Found interface " + owner.externalName() + ", but class was expected");
    }
    // An array has Object's methods.
    Method method =
        (owner instanceof ArrayKlass ? owner.superKlass() : owner) instanceof JavaClass type
            ? findMethod(type, name, descriptor)
            : null;
    if (method != null && method.isConstructor() && !method.holder().equals(owner)) {
      throw GuestThrow.of(
          "java/lang/NoSuchMethodError",
          owner.externalName() + ": method '" + method.signature().show(name) + "' not found");
    }
    if (method == null) {
      throw GuestThrow.of(
          "java/lang/NoSuchMethodError",
          "'" + new Signature(descriptor).show(owner.externalName() + "." + name) + "'");
    }
    return method;
  }

  /** Checks that a method is static if, and only if, that instruction needs it to be. */
  public static void checkStatic(Method method, int opcode) {
    if (method.isStatic() != (opcode == Opcodes.INVOKESTATIC)) {
      String wish =
          !method.isStatic()
              ? "Expected static"
              : method.holder().isInterface()
                  ? "Expected instance not static"
                  : "Expecting non-static";
      throw GuestThrow.incompatibleChange(wish + " method '" + method + "'");
    }
  }

  public static @Nullable Method findMethod(JavaClass type, String name, String descriptor) {
    for (JavaClass owner = type; owner != null; owner = owner.superClass()) {
      Method method = owner.findDeclared(name, descriptor);
      if (method == null && owner.packageName().equals("java/lang/invoke")) {
        method = findPolymorphic(owner, name);
      }
      // Of Object's methods, an interface has only the public ones.
      if (method != null
          && (!type.isInterface()
              || owner.equals(type)
              || (method.isPublic() && !method.isStatic()))) {
        return method;
      }
    }
    Method found = null;
    for (KlassMethod candidate : type.maximallySpecific(name, descriptor)) {
      if (found == null || found.isAbstract()) {
        found = (Method) candidate;
      }
    }
    return found;
  }

  private static @Nullable Method findPolymorphic(JavaClass owner, String name) {
    for (Method method : owner.methods()) {
      if (method.isSignaturePolymorphic() && method.name().equals(name)) {
        return method;
      }
    }
    return null;
  }
}
