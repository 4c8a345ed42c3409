package dev.mortise.core.link;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.loader.ClassAccess;
import dev.mortise.core.loader.ClassLoaders;
import dev.mortise.core.loader.Throwables;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.meta.Origins;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import java.lang.reflect.Modifier;
import java.util.List;

/** Who may name what (JVMS 5.4.4). */
public final class AccessControl {
  private final ClassLoaders loaders;
  private final Nests nests;

  public AccessControl(ClassLoaders loaders, Throwables throwables) {
    this.loaders = loaders;
    nests = new Nests(loaders, throwables);
  }

  public static void checkClass(JavaClass from, Klass target) {
    ClassAccess.check(from, target);
  }

  /** {@code named} is the class in the symbolic reference. */
  public void checkField(JavaThread self, JavaClass from, Klass named, Field field) {
    if (!mayAccess(self, from, named, field.holder(), field.accessFlags())) {
      String member = "field " + field.holder().externalName() + "." + field.name();
      throw denied(from, field.holder(), field.accessFlags(), member);
    }
    loaders.constraints().require(from, field.holder(), field.info(), "resolving field");
  }

  public void checkMethod(JavaThread self, JavaClass from, Klass named, Method method) {
    boolean arrayClone = named instanceof ArrayKlass && method.name().equals("clone");
    if (!arrayClone && !mayAccess(self, from, named, method.holder(), method.accessFlags())) {
      throw denied(from, method.holder(), method.accessFlags(), "method '" + method + "'");
    }
    loaders.constraints().require(from, method.holder(), method.info(), "resolving method");
  }

  private static GuestThrow denied(JavaClass from, JavaClass holder, int flags, String member) {
    String visibility =
        Modifier.isPrivate(flags) ? "private " : Modifier.isProtected(flags) ? "protected " : "";
    StringBuilder nestFaults = new StringBuilder();
    for (JavaClass type : List.of(from, holder)) {
      if (Modifier.isPrivate(flags) && type.nestFault() != null) {
        nestFaults.append(", (").append(type.nestFault()).append(')');
      }
    }
    return GuestThrow.illegalAccess(
        "class "
            + from.externalName()
            + " tried to access "
            + (Modifier.isAbstract(flags) ? "abstract " : "")
            + visibility
            + member
            + Origins.of(from, holder)
            + nestFaults);
  }

  private boolean mayAccess(
      JavaThread self, JavaClass from, Klass named, JavaClass holder, int flags) {
    if (Modifier.isPublic(flags) || from.equals(holder)) {
      return true;
    }
    if (Modifier.isPrivate(flags)) {
      return nestHost(self, from).equals(nestHost(self, holder));
    }
    return from.isSamePackage(holder)
        || (Modifier.isProtected(flags)
            && from.isSubtypeOf(holder)
            && (Modifier.isStatic(flags) || named.isSubtypeOf(from) || from.isSubtypeOf(named)));
  }

  /** A class whose claim to a nest does not hold is its own host. */
  public JavaClass nestHost(JavaThread self, JavaClass member) {
    return nests.hostOf(self, member);
  }
}
