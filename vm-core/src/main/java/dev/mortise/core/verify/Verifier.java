package dev.mortise.core.verify;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.heap.klass.Klass;
import org.objectweb.asm.Opcodes;

/**
 * Proves that a class's code keeps to its types (JVMS 4.10), on which the translator, the reference
 * maps and so the heap depend.
 *
 * <p>Neither library will do here. The JDK's {@code ClassFile.verify} refuses class files older
 * than Java 6 and leaves out the protected-access check; ASM's analyzer does not follow
 * uninitialised objects, and loads classes to merge them.
 */
public final class Verifier {
  /** Loads a class through the loader of the one that is being verified. */
  public interface Classes {
    Klass load(String name);
  }

  private Verifier() {}

  /** Throws the guest's VerifyError, or whatever loading a class throws. */
  public static void verify(JavaClass type, Classes classes) {
    Hierarchy hierarchy = new Hierarchy(type, classes);
    int version = type.file().majorVersion();
    for (Method method : type.methods()) {
      if (method.isAbstract() || method.isNative()) {
        continue;
      }
      try {
        verify(hierarchy, method, version >= Opcodes.V1_6);
      } catch (GuestThrow thrown) {
        // Only in Java 6 are stack maps optional.
        if (version != Opcodes.V1_6 || !blamesCode(thrown)) {
          throw thrown;
        }
        verify(hierarchy, method, false);
      }
    }
  }

  private static boolean blamesCode(GuestThrow thrown) {
    return "java/lang/VerifyError".equals(thrown.className())
        || "java/lang/ClassFormatError".equals(thrown.className());
  }

  private static void verify(Hierarchy hierarchy, Method method, boolean byStackMaps) {
    MethodVerifier verifier = null;
    try {
      verifier =
          byStackMaps
              ? new MethodVerifier.Checking(hierarchy, method)
              : new MethodVerifier.Inferring(hierarchy, method);
      verifier.verify();
    } catch (Rejection rejection) {
      String place =
          method.holder().name()
              + "."
              + method.name()
              + method.descriptor()
              + (verifier == null ? "" : " @" + verifier.bci);
      String reason =
          rejection.reason().isEmpty() ? "" : "  Reason:\n    " + rejection.reason() + "\n";
      throw GuestThrow.of(
          "java/lang/VerifyError",
          rejection.getMessage()
              + "\nException Details:\n  Location:\n    "
              + place
              + "\n"
              + reason);
    }
  }
}
