package dev.mortise.core.natives.lang;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Defining and finding classes, for ClassLoader and BootLoader. */
public record ClassLoaderNatives(Vm vm) {
  private static final int NESTMATE = 0x1;
  private static final int HIDDEN = 0x2;
  private static final int STRONG = 0x4;

  @Native
  public Klass defineClass1(
      JavaThread self,
      Handle loader,
      @Nullable String name,
      @Oop long bytes,
      int offset,
      int length,
      Handle domain,
      @Oop long source) {
    return define(self, loader, name, vm.objects().bytes(bytes, offset, length), domain);
  }

  @Native
  public Klass defineClass2(
      JavaThread self,
      Handle loader,
      @Nullable String name,
      @Oop long buffer,
      int offset,
      int length,
      Handle domain,
      @Oop long source) {
    byte[] bytes = new byte[length];
    UNSAFE.copyMemory(
        null,
        vm.objects().get(buffer, "address") + offset,
        bytes,
        Unsafe.ARRAY_BYTE_BASE_OFFSET,
        length);
    return define(self, loader, name, bytes, domain);
  }

  /** {@code Lookup.defineClass} and {@code defineHiddenClass}. */
  @Native
  public Klass defineClass0(
      JavaThread self,
      Handle loader,
      Klass lookup,
      @Nullable String name,
      @Oop long array,
      int offset,
      int length,
      Handle domain,
      boolean initialize,
      int flags,
      Handle classData) {
    byte[] bytes = vm.objects().bytes(array, offset, length);
    // The lookup class is held by the caller's Lookup.
    JavaClass nestHost =
        (flags & NESTMATE) == 0 ? null : vm.resolver().access().nestHost(self, (JavaClass) lookup);
    JavaClass type =
        (flags & HIDDEN) == 0
            ? define(self, loader, name, bytes, domain)
            : vm.loaders()
                .definer()
                .defineHidden(
                    self,
                    vm.loaders().of(loader.oop()),
                    internal(name),
                    bytes,
                    domain,
                    (flags & STRONG) != 0);
    self.handle(type.mirror());
    if (nestHost != null) {
      type.loaderData().dependOn(nestHost.loaderData());
      type.setNestHost(nestHost);
    }
    vm.objects().set(type.mirror(), "classData", classData.oop());
    if (initialize) {
      return vm.initializer().initialized(self, type);
    }
    vm.initializer().link(self, type);
    return type;
  }

  private JavaClass define(
      JavaThread self, Handle loader, @Nullable String name, byte[] bytes, Handle domain) {
    return vm.loaders()
        .definer()
        .define(self, vm.loaders().of(loader.oop()), internal(name), bytes, domain);
  }

  private static @Nullable String internal(@Nullable String name) {
    return name == null ? null : name.replace('.', '/');
  }

  @Native
  public @Nullable Klass findBootstrapClass(JavaThread self, @Nullable String name) {
    return name == null
        ? null
        : vm.loaders().find(self, vm.loaders().boot(), name.replace('.', '/'));
  }

  @Native
  public @Nullable Klass findLoadedClass0(@Oop long loader, @Nullable String name) {
    return name == null ? null : vm.loaders().of(loader).find(name.replace('.', '/'));
  }

  @Native
  public void setBootLoaderUnnamedModule0(@Oop long module) {
    vm.loaders().boot().unnamedModule().object().set(module);
  }

  @Native
  public @Oop long getSystemPackageNames(JavaThread self) {
    return vm.newStringArray(self, List.copyOf(bootPackages()));
  }

  @Native
  public @Nullable String getSystemPackageLocation(String name) {
    return bootPackages().contains(name) ? vm.loaders().boot().moduleOf(name).location() : null;
  }

  /**
   * The packages from which the boot loader has loaded a class. One that holds only generated
   * classes, such as proxies, has no location and does not count.
   */
  private Set<String> bootPackages() {
    Set<String> packages = new TreeSet<>();
    for (Klass klass : vm.loaders().boot().classes()) {
      if (klass instanceof JavaClass type) {
        packages.add(type.packageName());
      }
    }
    packages.removeIf(name -> vm.loaders().boot().moduleOf(name).location() == null);
    return packages;
  }
}
