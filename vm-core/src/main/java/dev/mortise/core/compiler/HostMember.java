package dev.mortise.core.compiler;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A method or field of the VM that generated code uses. */
record HostMember(int opcode, String owner, String name, String descriptor) {
  static HostMember of(Method method) {
    return new HostMember(
        Modifier.isStatic(method.getModifiers()) ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL,
        Type.getInternalName(method.getDeclaringClass()),
        method.getName(),
        Type.getMethodDescriptor(method));
  }

  /** The class's only method of that name. */
  static HostMember method(Class<?> owner, String name) {
    for (Method method : owner.getDeclaredMethods()) {
      if (method.getName().equals(name)) {
        return of(method);
      }
    }
    throw new IllegalArgumentException(owner + " has no method " + name);
  }

  static HostMember of(int opcode, Class<?> owner, String name, String descriptor) {
    return new HostMember(opcode, Type.getInternalName(owner), name, descriptor);
  }

  void emit(MethodVisitor code) {
    if (opcode <= Opcodes.PUTFIELD) {
      code.visitFieldInsn(opcode, owner, name, descriptor);
    } else {
      code.visitMethodInsn(opcode, owner, name, descriptor, false);
    }
  }
}
