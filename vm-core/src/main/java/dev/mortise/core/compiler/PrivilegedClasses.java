package dev.mortise.core.compiler;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import com.google.common.base.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;

/** Defines hidden classes in this package whose annotations the host heeds as it does the JDK's. */
final class PrivilegedClasses {
  private static final int HIDDEN = 0x2;
  private static final int WITH_VM_ANNOTATIONS = 0x8;
  private static final MethodHandle DEFINE = findDefiner();

  private PrivilegedClasses() {}

  private static MethodHandle findDefiner() {
    try {
      Field field = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
      MethodHandles.Lookup trusted =
          (MethodHandles.Lookup)
              UNSAFE.getReference(UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field));
      return trusted.findStatic(
          ClassLoader.class,
          "defineClass0",
          MethodType.methodType(
              Class.class,
              ClassLoader.class,
              Class.class,
              String.class,
              byte[].class,
              int.class,
              int.class,
              ProtectionDomain.class,
              boolean.class,
              int.class,
              Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the host is not a JDK 25", e);
    }
  }

  /** Also initialises the class. */
  static Class<?> define(String name, byte[] bytes, Object classData) {
    Class<?> sibling = PrivilegedClasses.class;
    try {
      return (Class<?>)
          DEFINE.invokeExact(
              sibling.getClassLoader(),
              sibling,
              name,
              bytes,
              0,
              bytes.length,
              sibling.getProtectionDomain(),
              true,
              HIDDEN | WITH_VM_ANNOTATIONS,
              classData);
    } catch (Throwable e) {
      Throwables.throwIfUnchecked(e);
      throw new IllegalStateException("cannot define " + name, e);
    }
  }
}
