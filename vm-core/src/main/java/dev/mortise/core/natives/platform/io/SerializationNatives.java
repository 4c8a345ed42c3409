package dev.mortise.core.natives.platform.io;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.Native;
import dev.mortise.heap.klass.Klass;

/** {@code ObjectStreamClass}. */
public final class SerializationNatives {
  private SerializationNatives() {}

  /** Only sets up JNI. */
  @Native
  public static void initNative() {}

  @Native
  public static boolean hasStaticInitializer(Klass type) {
    return type instanceof JavaClass loaded && loaded.findDeclared("<clinit>", "()V") != null;
  }
}
