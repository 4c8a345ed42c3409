package dev.mortise.core.meta;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassMethod;
import java.util.ArrayList;
import java.util.List;

/** The calls that a vtable or an itable cannot answer, and their errors in HotSpot's words. */
public final class SelectionErrors {
  private static final String ABSTRACT_METHOD = "java/lang/AbstractMethodError";

  private SelectionErrors() {}

  /** Returns only a method that is not public. */
  static Method withoutItable(Method resolved, Klass receiver, boolean onlyPublic) {
    if (!receiver.isSubtypeOf(resolved.holder()) || !(receiver instanceof JavaClass type)) {
      throw notImplemented(receiver, resolved.holder());
    }
    if (resolved.isPrivate()) {
      return resolved;
    }
    for (JavaClass owner = type; owner != null; owner = owner.superClass()) {
      Method declared = owner.findDeclared(resolved.name(), resolved.descriptor());
      if (declared != null && !declared.isStatic() && !declared.isPrivate()) {
        if (onlyPublic && !declared.isPublic()) {
          throw GuestThrow.illegalAccess("'" + declared + "'");
        }
        if (declared.isAbstract()) {
          throw abstractMethod(resolved, declared, receiver);
        }
        return declared;
      }
    }
    checkInherited(type, resolved);
    throw abstractMethod(resolved, resolved, receiver);
  }

  /** Checks the method that invokespecial has found by searching from that type upwards. */
  public static void checkSpecial(JavaClass start, Method found) {
    if (found.holder().isInterface() && !found.holder().equals(start)) {
      checkInherited(start, found);
    }
    if (found.isAbstract()) {
      throw GuestThrow.of(ABSTRACT_METHOD, "'" + found + "'");
    }
  }

  /** Throws if the type's interfaces offer several such methods, or defaults but none of it. */
  private static void checkInherited(JavaClass type, Method method) {
    List<String> defaults = new ArrayList<>();
    for (KlassMethod candidate : type.maximallySpecific(method.name(), method.descriptor())) {
      if (!candidate.isAbstract()) {
        defaults.add(candidate.holder().name() + "." + candidate.name());
      }
    }
    if (defaults.size() > 1) {
      throw GuestThrow.incompatibleChange(
          "Conflicting default methods: " + String.join(" ", defaults));
    }
    if (defaults.isEmpty() && inheritsAnyDefault(type)) {
      throw GuestThrow.of(
          ABSTRACT_METHOD,
          "Method " + type.name() + "." + method.name() + method.descriptor() + " is abstract");
    }
  }

  private static boolean inheritsAnyDefault(JavaClass type) {
    for (InstanceKlass inherited : type.allInterfaces()) {
      for (Method method : ((JavaClass) inherited).methods()) {
        if (!method.isAbstract() && !method.isStatic()) {
          return true;
        }
      }
    }
    return false;
  }

  public static GuestThrow notImplemented(Klass receiver, JavaClass required) {
    return GuestThrow.incompatibleChange(
        "Class "
            + receiver.externalName()
            + " does not implement the requested interface "
            + required.externalName());
  }

  public static GuestThrow abstractMethod(Method resolved, Method selected, Klass receiver) {
    return GuestThrow.of(
        ABSTRACT_METHOD,
        "Receiver class "
            + receiver.externalName()
            + " does not define or inherit an implementation of the resolved method '"
            + (resolved.isAbstract() ? "abstract " : "")
            + resolved.signature().show(resolved.name())
            + "' of "
            + resolved.holder().file().kind()
            + " "
            + resolved.holder().externalName()
            + "."
            + (selected.equals(resolved)
                ? ""
                : " Selected method is 'abstract " + selected + "'."));
  }
}
