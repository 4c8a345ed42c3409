package dev.mortise.core.natives.lang;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.GuestModule;
import dev.mortise.core.meta.Loader;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells the VM of modules. The class library has checked the arguments. */
public record ModuleNatives(Vm vm) {
  @Native
  public void defineModule0(
      @Oop long object,
      boolean open,
      @Nullable String version,
      @Nullable String location,
      @Oop long packageNames) {
    Loader loader = loaderOf(object);
    String name = vm.strings().toHost(vm.objects().get(object, "name"));
    if (loader.module(name) != null) {
      throw GuestThrow.of(
          "java/lang/IllegalStateException", "Module " + name + " is already defined");
    }
    List<String> packages = new ArrayList<>();
    for (int i = 0; packageNames != Oops.NULL && i < vm.model().arrayLength(packageNames); i++) {
      packages.add(vm.strings().toHost(vm.model().getElement(packageNames, i)).replace('.', '/'));
      GuestModule earlier = loader.moduleOf(packages.getLast());
      if (earlier.name() != null) {
        throw GuestThrow.of(
            "java/lang/IllegalStateException",
            "Package "
                + packages.getLast().replace('/', '.')
                + " for module "
                + name
                + " is already in another module, "
                + earlier.name()
                + ", defined to the class loader");
      }
    }
    GuestModule module = new GuestModule(name, loader.data());
    module.describe(open, version, location);
    module.object().set(object);
    loader.addModule(module, packages);
    if (name.equals(GuestModule.JAVA_BASE)) {
      for (Klass older : loader.data().klasses()) {
        if (older.mirror() != Oops.NULL) {
          vm.loaders().mirrors().assignModule(older);
        }
      }
    }
  }

  @Native
  public void addReads0(@Oop long from, @Oop long to) {
    moduleOf(from).addReads(to == Oops.NULL ? GuestModule.Audience.ALL_UNNAMED : moduleOf(to));
  }

  @Native
  public void addExports0(@Oop long from, String packageName, @Oop long to) {
    export(from, packageName, moduleOf(to));
  }

  @Native
  public void addExportsToAll0(@Oop long from, String packageName) {
    export(from, packageName, GuestModule.Audience.EVERYONE);
  }

  @Native
  public void addExportsToAllUnnamed0(@Oop long from, String packageName) {
    export(from, packageName, GuestModule.Audience.ALL_UNNAMED);
  }

  private void export(@Oop long from, String packageName, Object to) {
    moduleOf(from).addExport(packageName.replace('.', '/'), to);
  }

  private Loader loaderOf(@Oop long module) {
    return vm.loaders().of(vm.objects().get(module, "loader"));
  }

  private GuestModule moduleOf(@Oop long object) {
    String name = vm.strings().toHostOrNull(vm.objects().get(object, "name"));
    GuestModule module =
        name == null ? loaderOf(object).unnamedModule() : loaderOf(object).module(name);
    if (module == null) {
      throw GuestThrow.illegalArgument("module " + name + " is not defined");
    }
    return module;
  }
}
