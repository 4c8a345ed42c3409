package dev.mortise.core.loader;

import dev.mortise.core.classfile.ClassFile;
import dev.mortise.core.classfile.MemberInfo;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.GuestModule;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Loader;
import dev.mortise.core.meta.Method;
import dev.mortise.core.meta.Origins;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import java.lang.reflect.Modifier;
import java.util.Objects;

/** Which classes a class may name (JVMS 5.4.4) and extend (JVMS 5.3.5). */
public final class ClassAccess {
  private final String name;
  private final Loader loader;
  private final String packageName;
  private final GuestModule module;

  /** The rights of a class, which need not exist yet. */
  ClassAccess(String name, Loader loader) {
    this.name = name;
    this.loader = loader;
    packageName = name.substring(0, Math.max(0, name.lastIndexOf('/')));
    module = loader.moduleOf(packageName);
  }

  /** Throws IllegalAccessError unless the first class may name the second. */
  public static void check(JavaClass from, Klass target) {
    if (target instanceof ArrayKlass array) {
      check(from, array.component());
    }
    if (target instanceof JavaClass type && !from.isSamePackage(type)) {
      if (!Modifier.isPublic(type.accessFlags())) {
        throw GuestThrow.illegalAccess(
            "failed to access class "
                + type.externalName()
                + " from class "
                + from.externalName()
                + Origins.of(type, from));
      }
      if (!from.module().equals(type.module())) {
        new ClassAccess(from.name(), from.loader()).checkModules(type, "");
      }
    }
  }

  private void checkModules(JavaClass type, String prefix) {
    GuestModule owner = type.module();
    if (module.equals(owner)
        || (module.reads(owner) && owner.exports(type.packageName(), module))) {
      return;
    }
    String reason =
        module.reads(owner)
            ? owner + " does not export " + type.packageName().replace('/', '.') + " to " + module
            : module + " does not read " + owner;
    throw GuestThrow.illegalAccess(
        prefix
            + subject()
            + " (in "
            + module
            + ") cannot access class "
            + type.externalName()
            + " (in "
            + owner
            + ") because "
            + reason);
  }

  void checkSupertype(JavaClass type, boolean asInterface, ClassFile file) {
    String other = type.externalName();
    if (asInterface != type.isInterface()) {
      throw incompatible(
          asInterface
              ? " can not implement "
                  + other
                  + ", because it is not an interface ("
                  + Origins.of(type)
                  + ")"
              : " has interface " + other + " as super class");
    }
    if (Modifier.isFinal(type.accessFlags())) {
      throw incompatible(" cannot inherit from final class " + other);
    }
    if (type.file().isSealed()) {
      checkPermittedBy(type, file);
    }
    String role = asInterface ? "superinterface" : "superclass";
    if (!Modifier.isPublic(type.accessFlags()) && !isInPackageOf(type)) {
      throw GuestThrow.illegalAccess(
          subject()
              + " cannot access its "
              + (!asInterface && Modifier.isAbstract(type.accessFlags()) ? "abstract " : "")
              + role
              + " "
              + other
              + Origins.of(externalName(), module, loader, type));
    }
    checkModules(type, role + " access check failed: ");
  }

  private void checkPermittedBy(JavaClass sealed, ClassFile file) {
    String other = sealed.externalName();
    if (!module.equals(sealed.module())) {
      throw GuestThrow.incompatibleChange(
          "Failed same module check: subclass "
              + externalName()
              + " is in module '"
              + nameOf(module)
              + "' with loader "
              + loader
              + ", and sealed class "
              + other
              + " is in module '"
              + nameOf(sealed.module())
              + "' with loader "
              + sealed.loader());
    }
    if (!Modifier.isPublic(file.accessFlags()) && !isInPackageOf(sealed)) {
      throw GuestThrow.incompatibleChange(
          "Failed same package check: non-public subclass "
              + externalName()
              + " is in package '"
              + packageForMessage(packageName)
              + "' with classloader "
              + loader
              + ", and sealed class "
              + other
              + " is in package '"
              + packageForMessage(sealed.packageName())
              + "' with classloader "
              + sealed.loader());
    }
    for (int index : sealed.file().attributes().indexes("PermittedSubclasses")) {
      if (sealed.pool().text(index).equals(name)) {
        return;
      }
    }
    throw GuestThrow.incompatibleChange(
        "Failed listed permitted subclass check: "
            + subject()
            + " is not a permitted subclass of "
            + other);
  }

  private static String nameOf(GuestModule module) {
    return Objects.requireNonNullElse(module.name(), "unnamed module");
  }

  private static String packageForMessage(String packageName) {
    return packageName.isEmpty() ? "unnamed" : packageName;
  }

  void checkOverridesNothingFinal(JavaClass parent, ClassFile file) {
    for (MemberInfo method : file.methods()) {
      if (Modifier.isStatic(method.accessFlags()) || Modifier.isPrivate(method.accessFlags())) {
        continue;
      }
      for (JavaClass ancestor = parent; ancestor != null; ancestor = ancestor.superClass()) {
        Method old = ancestor.findDeclared(method.name(), method.descriptor());
        if (old != null
            && old.isFinal()
            && !old.isStatic()
            && !old.isPrivate()
            && (old.isPublic() || old.isProtected() || isInPackageOf(ancestor))) {
          throw incompatible(
              " overrides final method "
                  + ancestor.externalName()
                  + "."
                  + old.name()
                  + old.descriptor());
        }
      }
    }
  }

  private boolean isInPackageOf(JavaClass type) {
    return loader.equals(type.loader()) && packageName.equals(type.packageName());
  }

  private GuestThrow incompatible(String fault) {
    return GuestThrow.incompatibleChange(subject() + fault);
  }

  private String subject() {
    return "class " + externalName();
  }

  private String externalName() {
    return name.replace('/', '.');
  }
}
