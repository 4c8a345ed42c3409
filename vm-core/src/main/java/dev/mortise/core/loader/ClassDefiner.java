package dev.mortise.core.loader;

import dev.mortise.core.classfile.ClassFile;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Loader;
import dev.mortise.core.meta.Origins;
import dev.mortise.core.object.Mirrors;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.core.verify.ClassFormat;
import dev.mortise.core.verify.Subroutines;
import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.LoaderGraph;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oops;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Derives classes from class files (JVMS 5.3.5). */
public final class ClassDefiner {
  /** Loads a supertype. */
  interface Supertypes {
    Klass load(JavaThread self, Loader loader, String name);
  }

  private final Supertypes supertypes;
  private final ClassFactory factory;
  private final Mirrors mirrors;
  private final LoaderGraph graph;
  private final LoaderConstraints constraints;
  private final Metaspace metaspace;
  private final AtomicLong hiddenClasses = new AtomicLong();
  private final List<Consumer<JavaClass>> listeners = new CopyOnWriteArrayList<>();
  private volatile boolean previewEnabled;

  ClassDefiner(
      Supertypes supertypes,
      ClassFactory factory,
      Mirrors mirrors,
      LoaderGraph graph,
      LoaderConstraints constraints,
      Metaspace metaspace) {
    this.metaspace = metaspace;
    this.constraints = constraints;
    this.supertypes = supertypes;
    this.factory = factory;
    this.mirrors = mirrors;
    this.graph = graph;
  }

  /** The listener hears of each new class, and must not reach a safepoint. */
  public void onDefinition(Consumer<JavaClass> listener) {
    listeners.add(listener);
  }

  /** Accepts class files that use this release's preview features. */
  public void enablePreview() {
    previewEnabled = true;
  }

  /** Threads may race to load a boot class; all get the first that is recorded. */
  Klass defineFromImage(JavaThread self, Loader boot, ClassFile file) {
    return constraints.record(
        boot, derive(self, file.name(), file, boot, boot.data(), false, new Handle(Oops.NULL)));
  }

  /** {@code ClassLoader.defineClass}; {@code expectedName} is in internal form. */
  public JavaClass define(
      JavaThread self, Loader loader, @Nullable String expectedName, byte[] bytes, Handle domain) {
    ClassFile file = parse(loader, expectedName, bytes);
    String name = file.name();
    if (expectedName != null && !expectedName.equals(name)) {
      throw GuestThrow.noClassDefinition(expectedName + " (wrong name: " + name + ")");
    }
    if (name.startsWith("java/") && !loader.isPrivileged()) {
      throw GuestThrow.of(
          "java/lang/SecurityException",
          "Prohibited package name: " + name.substring(0, name.lastIndexOf('/')).replace('/', '.'));
    }
    if (loader.find(name) == null) {
      JavaClass type = derive(self, name, file, loader, loader.data(), false, domain);
      if (constraints.record(loader, type).equals(type)) {
        return type;
      }
    }
    throw GuestThrow.linkage(
        "loader "
            + loader
            + " attempted duplicate "
            + file.kind()
            + " definition for "
            + name.replace('/', '.')
            + ". ("
            + Origins.withParent(Objects.requireNonNull(loader.find(name)))
            + ")");
  }

  /**
   * Defines a hidden class (JEP 371). Unless it is {@code strong}, it is unloaded on its own, so
   * the caller must take a handle on its mirror before the next safepoint.
   */
  public JavaClass defineHidden(
      JavaThread self,
      Loader loader,
      @Nullable String requestedName,
      byte[] bytes,
      Handle domain,
      boolean strong) {
    ClassFile file = parse(loader, requestedName, bytes);
    String number = HexFormat.of().toHexDigits(hiddenClasses.incrementAndGet());
    String name = (requestedName == null ? file.name() : requestedName) + "+0x" + number;
    if (strong) {
      return derive(self, name, file, loader, loader.data(), true, domain);
    }
    ClassLoaderData data = graph.createForHiddenClass(loader.data());
    try {
      return derive(self, name, file, loader, data, true, domain);
    } finally {
      data.unpin();
    }
  }

  private ClassFile parse(Loader loader, @Nullable String name, byte[] bytes) {
    if (name != null && loader.isTrustedWith(name)) {
      return new ClassFile(bytes);
    }
    ClassFormat.check(bytes, name, previewEnabled);
    return Subroutines.inline(new ClassFile(bytes));
  }

  private JavaClass derive(
      JavaThread self,
      String name,
      ClassFile file,
      Loader loader,
      ClassLoaderData data,
      boolean hidden,
      Handle domain) {
    List<Object> underway = self.classesBeingDefined();
    underway.add(Map.entry(loader, name));
    JavaClass parent = null;
    List<InstanceKlass> interfaces = new ArrayList<>();
    try {
      for (String interfaceName : file.interfaceNames()) {
        interfaces.add(supertype(self, loader, interfaceName));
      }
      String superName = file.superName();
      if (superName != null) {
        parent = supertype(self, loader, superName);
      }
    } finally {
      underway.removeLast();
    }
    if (parent != null && !loader.isTrustedWith(name)) {
      ClassAccess access = new ClassAccess(name, loader);
      access.checkSupertype(parent, false, file);
      for (InstanceKlass superInterface : interfaces) {
        access.checkSupertype((JavaClass) superInterface, true, file);
      }
      access.checkOverridesNothingFinal(parent, file);
    }
    if (!loader.isTrustedWith(name) || hidden) {
      metaspace.charge(self, data, file.bytes().length);
    }
    JavaClass type =
        factory.create(new JavaClass.Parts(name, file, loader, data, parent, interfaces, hidden));
    mirrors.create(self, type, domain);
    for (Consumer<JavaClass> listener : listeners) {
      listener.accept(type);
    }
    return type;
  }

  private JavaClass supertype(JavaThread self, Loader loader, String name) {
    if (loader.find(name) == null && self.classesBeingDefined().contains(Map.entry(loader, name))) {
      throw GuestThrow.of("java/lang/ClassCircularityError", name);
    }
    return (JavaClass) supertypes.load(self, loader, name);
  }
}
