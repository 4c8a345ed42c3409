package dev.mortise.core.natives;

import static org.objectweb.asm.Opcodes.*;

import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import java.lang.invoke.MethodHandles;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes the {@link NativeEntry} of one native as a small hidden class. Unlike a method handle
 * adapter it is quick to make, and the host's JIT sees a plain call.
 */
final class NativeStubs {
  private static final String ENTRY = Type.getInternalName(NativeEntry.class);
  private static final String THREAD = Type.getInternalName(JavaThread.class);
  private static final String CONSTRUCTOR =
      Type.getMethodDescriptor(
          Type.VOID_TYPE,
          Type.getType(Vm.class),
          Type.getType(Method.class),
          Type.getType(HostMethod.class));
  private static final int THIS = 0;
  private static final int SELF = 1;
  private static final int FP = 2;

  private NativeStubs() {}

  static NativeEntry create(Vm vm, Method method, HostMethod host) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(
        V17,
        ACC_PUBLIC | ACC_FINAL | ACC_SUPER,
        ENTRY + "$" + host.method().getName(),
        null,
        ENTRY,
        null);
    writeConstructor(writer.visitMethod(ACC_PUBLIC, "<init>", CONSTRUCTOR, null, null));
    writeCall(writer.visitMethod(ACC_PROTECTED, "call", "(L" + THREAD + ";J)J", null, null), host);
    try {
      Class<?> stub =
          host.isBuiltIn()
              ? MethodHandles.lookup().defineHiddenClass(writer.toByteArray(), true).lookupClass()
              : new StubLoader(host.method().getDeclaringClass().getClassLoader())
                  .define(writer.toByteArray());
      return (NativeEntry) stub.getConstructors()[0].newInstance(vm, method, host);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot bind " + method, e);
    }
  }

  /** Sees a plug-in's classes, which a hidden class of the VM's own loader does not. */
  private static final class StubLoader extends ClassLoader {
    StubLoader(ClassLoader plugin) {
      super(plugin);
    }

    Class<?> define(byte[] stub) {
      return defineClass(null, stub, 0, stub.length);
    }
  }

  private static void writeConstructor(MethodVisitor code) {
    for (int local = 0; local < 4; local++) {
      code.visitVarInsn(ALOAD, local);
    }
    code.visitMethodInsn(INVOKESPECIAL, ENTRY, "<init>", CONSTRUCTOR, false);
    code.visitInsn(RETURN);
    code.visitMaxs(4, 4);
  }

  private static void writeCall(MethodVisitor code, HostMethod host) {
    String owner = Type.getInternalName(host.method().getDeclaringClass());
    Class<?> result = host.method().getReturnType();
    if (!result.isPrimitive()) {
      code.visitVarInsn(ALOAD, THIS);
    }
    if (!host.isStatic()) {
      code.visitVarInsn(ALOAD, THIS);
      code.visitFieldInsn(GETFIELD, ENTRY, "target", "Ljava/lang/Object;");
      code.visitTypeInsn(CHECKCAST, owner);
    }
    if (host.takesThread()) {
      code.visitVarInsn(ALOAD, SELF);
    }
    for (int i = 0; i < host.arguments().size(); i++) {
      loadArgument(code, host.firstArgument() + i, host.hostType(i));
    }
    code.visitMethodInsn(
        host.isStatic() ? INVOKESTATIC : INVOKEVIRTUAL,
        owner,
        host.method().getName(),
        Type.getMethodDescriptor(host.method()),
        false);
    convertResult(code, result);
    code.visitInsn(LRETURN);
    code.visitMaxs(8 + 2 * host.arguments().size(), 4);
  }

  private static void loadArgument(MethodVisitor code, int index, Class<?> type) {
    if (!type.isPrimitive()) {
      code.visitVarInsn(ALOAD, type == Handle.class ? SELF : THIS);
    }
    code.visitVarInsn(LLOAD, FP);
    code.visitIntInsn(SIPUSH, index);
    code.visitMethodInsn(
        INVOKESTATIC, Type.getInternalName(Frame.class), "argument", "(JI)J", false);
    String conversion = "(J)" + type.descriptorString();
    if (type == Handle.class) {
      code.visitMethodInsn(INVOKEVIRTUAL, THREAD, "handle", conversion, false);
    } else if (!type.isPrimitive()) {
      code.visitMethodInsn(
          INVOKEVIRTUAL,
          ENTRY,
          type == String.class ? "toString" : type == Klass.class ? "toKlass" : "toBytes",
          conversion,
          false);
    } else if (type == double.class) {
      code.visitMethodInsn(INVOKESTATIC, "java/lang/Double", "longBitsToDouble", conversion, false);
    } else if (type != long.class) {
      code.visitInsn(L2I);
      if (type == float.class) {
        code.visitMethodInsn(INVOKESTATIC, "java/lang/Float", "intBitsToFloat", "(I)F", false);
      }
    }
  }

  private static void convertResult(MethodVisitor code, Class<?> type) {
    if (!type.isPrimitive()) {
      code.visitVarInsn(ALOAD, SELF);
      code.visitMethodInsn(
          INVOKEVIRTUAL,
          ENTRY,
          "toGuest",
          "(" + type.descriptorString() + "L" + THREAD + ";)J",
          false);
    } else if (type == void.class) {
      code.visitInsn(LCONST_0);
    } else if (type == double.class) {
      code.visitMethodInsn(INVOKESTATIC, "java/lang/Double", "doubleToRawLongBits", "(D)J", false);
    } else if (type != long.class) {
      if (type == float.class) {
        code.visitMethodInsn(INVOKESTATIC, "java/lang/Float", "floatToRawIntBits", "(F)I", false);
      }
      code.visitInsn(I2L);
    }
  }
}
