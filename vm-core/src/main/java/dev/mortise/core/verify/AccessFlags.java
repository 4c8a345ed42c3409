package dev.mortise.core.verify;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_ANNOTATION;
import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_STRICT;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;

import org.objectweb.asm.Opcodes;

/** The legal combinations of access flags, with the allowances that old compilers need. */
record AccessFlags(int version) {
  private static final int VISIBILITY = ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE;

  /** Old compilers did not mark an interface as abstract. */
  int completeForClass(int flags) {
    return any(flags, ACC_INTERFACE) && version < Opcodes.V1_6 ? flags | ACC_ABSTRACT : flags;
  }

  boolean suitClass(int flags) {
    if (all(flags, ACC_ABSTRACT | ACC_FINAL)) {
      return false;
    }
    return any(flags, ACC_INTERFACE)
        ? any(flags, ACC_ABSTRACT) && !any(flags, sinceJava5(ACC_SUPER | ACC_ENUM))
        : !any(flags, sinceJava5(ACC_ANNOTATION));
  }

  boolean suitField(int flags, boolean inInterface) {
    if (!hasOneVisibility(flags) || all(flags, ACC_FINAL | ACC_VOLATILE)) {
      return false;
    }
    return !inInterface
        || (all(flags, ACC_PUBLIC | ACC_STATIC | ACC_FINAL)
            && !any(flags, ACC_TRANSIENT | sinceJava5(ACC_ENUM)));
  }

  boolean suitMethod(int flags, boolean isConstructor, boolean inInterface) {
    int notWhenAbstract =
        ACC_FINAL
            | ACC_NATIVE
            | ACC_PRIVATE
            | ACC_STATIC
            | sinceJava5(ACC_SYNCHRONIZED | (version < Opcodes.V17 ? ACC_STRICT : 0));
    if (!hasOneVisibility(flags) || (any(flags, ACC_ABSTRACT) && any(flags, notWhenAbstract))) {
      return false;
    }
    if (isConstructor) {
      return !inInterface
          && !any(
              flags,
              ACC_STATIC
                  | ACC_FINAL
                  | ACC_SYNCHRONIZED
                  | ACC_NATIVE
                  | ACC_ABSTRACT
                  | sinceJava5(ACC_BRIDGE));
    }
    if (inInterface && version < Opcodes.V1_8) {
      return all(flags, ACC_PUBLIC | ACC_ABSTRACT);
    }
    return !inInterface
        || (any(flags, ACC_PUBLIC | ACC_PRIVATE)
            && !any(flags, ACC_NATIVE | ACC_FINAL | ACC_SYNCHRONIZED));
  }

  private int sinceJava5(int mask) {
    return version >= Opcodes.V1_5 ? mask : 0;
  }

  private static boolean hasOneVisibility(int flags) {
    return Integer.bitCount(flags & VISIBILITY) <= 1;
  }

  private static boolean any(int flags, int mask) {
    return (flags & mask) != 0;
  }

  private static boolean all(int flags, int mask) {
    return (flags & mask) == mask;
  }
}
