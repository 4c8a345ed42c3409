package dev.mortise.core.meta;

import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Oop;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The VM's side of a class loader: the classes that it knows by name, and its modules. */
public final class Loader {
  private final ClassLoaderData data;
  private final boolean boot;
  private final boolean privileged;
  private final MethodBinder binder;
  private final Map<String, Klass> dictionary = new ConcurrentHashMap<>();
  private final Map<String, GuestModule> modulesByName = new ConcurrentHashMap<>();
  private final Map<String, GuestModule> modulesByPackage = new ConcurrentHashMap<>();
  private final GuestModule unnamedModule;
  private volatile String description = "'bootstrap'";
  private volatile String parentDescription = "";

  public Loader(ClassLoaderData data, boolean boot, boolean privileged, MethodBinder binder) {
    this.data = data;
    this.boot = boot;
    this.privileged = privileged;
    this.binder = binder;
    unnamedModule = new GuestModule(null, data);
  }

  /** The loader that defined a klass, or an array klass's element. */
  public static Loader of(Klass klass) {
    return of(klass.loaderData());
  }

  public static Loader of(ClassLoaderData data) {
    return (Loader) Objects.requireNonNull(data.owner().attachment());
  }

  public ClassLoaderData data() {
    return data;
  }

  /** The guest's ClassLoader; null for the boot loader. */
  public @Oop long oop() {
    return data.loader();
  }

  public boolean isBoot() {
    return boot;
  }

  public boolean isPrivileged() {
    return privileged;
  }

  MethodBinder binder() {
    return binder;
  }

  /** The class of that name that this loader defined or initiated. */
  public @Nullable Klass find(String name) {
    return dictionary.get(name);
  }

  /** Records a class under its name; returns the class that has the name, which may be older. */
  public Klass record(Klass klass) {
    data.dependOn(klass.loaderData());
    Klass earlier = dictionary.putIfAbsent(klass.name(), klass);
    return earlier == null ? klass : earlier;
  }

  public Collection<Klass> classes() {
    return dictionary.values();
  }

  /** Sets what error messages call this loader. */
  public void describe(String nameAndId, String parentNameAndId) {
    description = nameAndId;
    parentDescription = parentNameAndId;
  }

  String parentDescription() {
    return parentDescription;
  }

  @Override
  public String toString() {
    return description;
  }

  /** Whether a class of that name is the JDK's own, and so needs no checking. */
  public boolean isTrustedWith(String className) {
    return privileged
        || moduleOf(className.substring(0, Math.max(0, className.lastIndexOf('/')))).isOfJdk();
  }

  public GuestModule unnamedModule() {
    return unnamedModule;
  }

  public @Nullable GuestModule module(String name) {
    return modulesByName.get(name);
  }

  /** The module of a package, named in internal form. */
  public GuestModule moduleOf(String packageName) {
    return modulesByPackage.getOrDefault(packageName, unnamedModule);
  }

  public void addModule(GuestModule module, List<String> packages) {
    modulesByName.put(Objects.requireNonNull(module.name()), module);
    for (String packageName : packages) {
      modulesByPackage.put(packageName, module);
    }
  }
}
