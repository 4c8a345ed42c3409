package dev.mortise.core.meta;

import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;

/** Says which module and loader a class comes from, in the words of HotSpot's error messages. */
public final class Origins {
  private Origins() {}

  /** For example: {@code java.lang.String is in module java.base of loader 'bootstrap'}. */
  public static String of(Klass klass) {
    return klass.externalName() + " is in " + place(moduleOf(klass), Loader.of(klass));
  }

  /** Also names the parent of a loader that is not one of the JDK's. */
  public static String withParent(Klass klass) {
    Loader loader = Loader.of(klass);
    return of(klass)
        + (loader.data().isPermanent() ? "" : ", parent loader " + loader.parentDescription());
  }

  /** Both classes' origins, in parentheses after a space. */
  public static String of(Klass one, Klass other) {
    return of(one.externalName(), moduleOf(one), Loader.of(one), other);
  }

  /** The same, where the first class need not exist yet. */
  public static String of(String name, GuestModule module, Loader loader, Klass other) {
    return module.equals(moduleOf(other))
        ? " (" + name + " and " + other.externalName() + " are in " + place(module, loader) + ")"
        : " (" + name + " is in " + place(module, loader) + "; " + of(other) + ")";
  }

  public static GuestModule moduleOf(Klass klass) {
    return switch (klass) {
      case JavaClass type -> type.module();
      case ArrayKlass array -> moduleOf(array.component());
      default -> Loader.of(klass).moduleOf("java/lang");
    };
  }

  private static String place(GuestModule module, Loader loader) {
    String version = module.version() == null || module.isOfJdk() ? "" : "@" + module.version();
    return module + version + " of loader " + loader;
  }
}
