package dev.mortise.core.meta;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassMethod;
import java.util.ArrayList;
import java.util.List;

/** The interface calls that an itable cannot answer: private methods, and each kind of error. */
final class InterfaceSelection {
  private InterfaceSelection() {}

  static Method withoutTable(Method resolved, Klass receiver) {
    if (!receiver.isSubtypeOf(resolved.holder()) || !(receiver instanceof JavaClass type)) {
      throw GuestThrow.incompatibleChange(
          "Class "
              + receiver.externalName()
              + " does not implement the requested interface "
              + resolved.holder().externalName());
    }
    if (resolved.isPrivate()) {
      return resolved;
    }
    for (JavaClass owner = type; owner != null; owner = owner.superClass()) {
      Method declared = owner.findDeclared(resolved.name(), resolved.descriptor());
      if (declared != null && !declared.isStatic() && !declared.isPrivate()) {
        throw declared.isPublic()
            ? missing(resolved, receiver)
            : GuestThrow.illegalAccess("'" + declared + "'");
      }
    }
    List<String> defaults = new ArrayList<>();
    for (KlassMethod candidate : type.maximallySpecific(resolved.name(), resolved.descriptor())) {
      if (!candidate.isAbstract()) {
        defaults.add(candidate.holder().name() + "." + candidate.name());
      }
    }
    throw defaults.size() > 1
        ? GuestThrow.incompatibleChange(
            "Conflicting default methods: " + String.join(" ", defaults))
        : missing(resolved, receiver);
  }

  private static GuestThrow missing(Method resolved, Klass receiver) {
    return GuestThrow.of(
        "java/lang/AbstractMethodError",
        "Receiver class "
            + receiver.externalName()
            + " does not define or inherit an implementation of the resolved method 'abstract "
            + resolved.signature().show(resolved.name())
            + "' of interface "
            + resolved.holder().externalName()
            + ".");
  }
}
