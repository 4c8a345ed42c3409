package dev.mortise.heap.klass;

import java.util.Arrays;

/** Gives methods their table indexes, by the overriding rules of JVMS 5.4.5. */
final class Vtables {
  private Vtables() {}

  /** Returns the parent's vtable with this class's overriders put in and its new methods added. */
  static KlassMethod[] build(InstanceKlass klass, KlassMethod[] declared) {
    InstanceKlass parent = klass.superKlass();
    KlassMethod[] inherited = parent == null ? Klass.NO_METHODS : parent.vtable();
    KlassMethod[] vtable = Arrays.copyOf(inherited, inherited.length + declared.length);
    for (int slot = 0; slot < inherited.length; slot++) {
      KlassMethod old = inherited[slot];
      KlassMethod method = klass.declaredMethod(old.name(), old.descriptor());
      if (method != null && method.takesPartInDispatch() && overridesSlot(klass, slot)) {
        vtable[slot] = method;
        if (method.tableIndex == KlassMethod.NOT_DISPATCHED && mayShareSlot(method, old, slot)) {
          method.tableIndex = slot;
        }
      }
    }
    int length = inherited.length;
    for (KlassMethod method : declared) {
      if (method.takesPartInDispatch() && method.tableIndex == KlassMethod.NOT_DISPATCHED) {
        method.tableIndex = length;
        vtable[length++] = method;
      }
    }
    return Arrays.copyOf(vtable, length);
  }

  /** Numbers an interface's methods, and returns how many entries its itables have. */
  static int numberInterfaceMethods(KlassMethod[] declared) {
    int count = 0;
    for (KlassMethod method : declared) {
      if (method.takesPartInDispatch()) {
        method.tableIndex = count++;
      }
    }
    return count;
  }

  /** Overriding is transitive, so any method that has ever stood in the slot will do. */
  private static boolean overridesSlot(InstanceKlass klass, int slot) {
    for (InstanceKlass ancestor = klass.superKlass();
        ancestor != null && slot < ancestor.vtable().length;
        ancestor = ancestor.superKlass()) {
      KlassMethod earlier = ancestor.vtable()[slot];
      if (earlier.isInheritedEverywhere() || klass.isSamePackage(earlier.holder())) {
        return true;
      }
    }
    return false;
  }

  /** A method may be called through a slot only if whatever takes that slot also overrides it. */
  private static boolean mayShareSlot(KlassMethod method, KlassMethod old, int slot) {
    return method.isInheritedEverywhere()
        || (!old.isInheritedEverywhere() && old.tableIndex == slot);
  }
}
