package dev.mortise.core.loader;

import dev.mortise.core.classfile.ClassFile;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.GuestModule;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Loader;
import dev.mortise.core.meta.Method;
import dev.mortise.core.meta.MethodBinder;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.object.Mirrors;
import dev.mortise.core.object.Strings;
import dev.mortise.core.thread.HeldLock;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.LoaderGraph;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.HandleScope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds classes by name through any loader (JVMS 5.3). Names are in internal form. */
public final class ClassLoaders {
  public static final int MAX_DIMENSIONS = 255;

  private final GuestObjects objects;
  private final Strings strings;
  private final Mirrors mirrors;
  private final ClassFactory factory;
  private final BootImage image;
  private final LoaderGraph graph;
  private final MethodBinder binder;
  private final Loader boot;
  private final ClassDefiner definer;
  private final LoaderConstraints constraints = new LoaderConstraints();

  public ClassLoaders(
      GuestObjects objects,
      Strings strings,
      ClassFactory factory,
      BootImage image,
      LoaderGraph graph,
      MethodBinder binder) {
    this.objects = objects;
    this.strings = strings;
    this.factory = factory;
    this.image = image;
    this.graph = graph;
    this.binder = binder;
    mirrors = new Mirrors(objects);
    boot = Loader.of(graph.boot());
    definer =
        new ClassDefiner(
            this::load, factory, mirrors, graph, constraints, new Metaspace(objects.heap(), graph));
    graph.onUnload(constraints::forget);
  }

  public Loader boot() {
    return boot;
  }

  public ClassDefiner definer() {
    return definer;
  }

  public LoaderConstraints constraints() {
    return constraints;
  }

  public Mirrors mirrors() {
    return mirrors;
  }

  /** The VM's side of a guest ClassLoader, made on first use; null stands for the boot loader. */
  public Loader of(@Oop long loader) {
    if (loader == Oops.NULL) {
      return boot;
    }
    int idOffset = objects.core().collectorOffsets.loaderDataId();
    int id = (int) objects.load(loader, idOffset, BasicType.INT);
    return id != 0 ? Loader.of(graph.get(id)) : adopt(loader, idOffset);
  }

  private synchronized Loader adopt(@Oop long oop, int idOffset) {
    int id = objects.model().getInt(oop, idOffset);
    if (id != 0) {
      return Loader.of(graph.get(id));
    }
    ClassLoaderData data = graph.create(oop);
    Klass type = objects.klasses().of(oop);
    String builtIn = Loader.of(type).isBoot() ? type.name() : "";
    boolean platform = builtIn.equals("jdk/internal/loader/ClassLoaders$PlatformClassLoader");
    if (platform || builtIn.equals("jdk/internal/loader/ClassLoaders$AppClassLoader")) {
      data.makePermanent();
    }
    Loader loader = new Loader(data, false, platform, binder);
    loader.unnamedModule().object().set(objects.get(oop, "unnamedModule"));
    loader.describe(nameAndId(oop), nameAndId(objects.get(oop, "parent")));
    data.attach(loader);
    objects.store(oop, idOffset, BasicType.INT, data.id());
    return loader;
  }

  private String nameAndId(@Oop long loader) {
    return loader == Oops.NULL
        ? boot.toString()
        : String.valueOf(strings.toHostOrNull(objects.get(loader, "nameAndId")));
  }

  /** A class that the boot loader is known to have. */
  public JavaClass bootClass(JavaThread self, String name) {
    return (JavaClass) load(self, boot, name);
  }

  /** Loads for resolution: a missing class is a NoClassDefFoundError. */
  public Klass load(JavaThread self, Loader loader, String name) {
    Klass klass;
    try {
      klass = find(self, loader, name);
    } catch (GuestThrow thrown) {
      boolean notFound =
          thrown.className() == null
              && objects.klasses().of(self.pendingException) instanceof JavaClass type
              && isClassNotFound(type);
      throw notFound ? GuestThrow.wrappingPending("java/lang/NoClassDefFoundError", name) : thrown;
    }
    if (klass == null) {
      throw GuestThrow.noClassDefinition(name);
    }
    return klass;
  }

  private static boolean isClassNotFound(@Nullable JavaClass type) {
    return type != null
        && (type.name().equals("java/lang/ClassNotFoundException")
            || isClassNotFound(type.superClass()));
  }

  /** Loads the type that a field descriptor, or "V", names. */
  public Klass loadType(JavaThread self, Loader loader, String descriptor) {
    return switch (descriptor.charAt(0)) {
      case 'L' -> load(self, loader, descriptor.substring(1, descriptor.length() - 1));
      case '[' -> load(self, loader, descriptor);
      default -> objects.core().primitive(BasicType.of(descriptor.charAt(0)));
    };
  }

  /** Loads a class or array class. Null if there is none; what the guest's loader throws passes. */
  public @Nullable Klass find(JavaThread self, Loader loader, String name) {
    Klass known = loader.find(name);
    if (known != null) {
      return known;
    }
    if (name.startsWith("[")) {
      return findArray(self, loader, name);
    }
    return loader.isBoot() ? findInImage(self, name) : askGuestLoader(self, loader, name);
  }

  private @Nullable Klass findArray(JavaThread self, Loader loader, String name) {
    if (name.lastIndexOf('[') >= MAX_DIMENSIONS) {
      return null;
    }
    Klass component = null;
    if (name.startsWith("[[")) {
      component = findArray(self, loader, name.substring(1));
    } else if (name.startsWith("[L")
        && name.endsWith(";")
        && name.length() > 3
        && name.charAt(2) != '[') {
      component = find(self, loader, name.substring(2, name.length() - 1));
    } else if (name.length() == 2 && "ZBCSIJFD".indexOf(name.charAt(1)) >= 0) {
      component = objects.core().primitive(BasicType.of(name.charAt(1)));
    }
    return component == null ? null : arrayOf(self, component);
  }

  public ArrayKlass arrayOf(JavaThread self, Klass component) {
    ArrayKlass known = component.arrayKlass();
    if (known != null) {
      return known;
    }
    ArrayKlass array = objects.core().newArrayKlass(component);
    factory.register(array);
    mirrors.create(self, array, new Handle(Oops.NULL));
    // No host lock can be held across the allocation, so a race leaves a klass that nobody sees.
    synchronized (this) {
      known = component.arrayKlass();
      if (known == null) {
        component.setArrayKlass(array);
      }
    }
    return known == null ? array : known;
  }

  private @Nullable Klass findInImage(JavaThread self, String name) {
    String module = boot.moduleOf(name.substring(0, Math.max(name.lastIndexOf('/'), 0))).name();
    if (module == null && boot.module(GuestModule.JAVA_BASE) != null) {
      return null;
    }
    byte[] bytes = image.read(module == null ? GuestModule.JAVA_BASE : module, name);
    return bytes == null ? null : definer.defineFromImage(self, boot, new ClassFile(bytes));
  }

  private @Nullable Klass askGuestLoader(JavaThread self, Loader loader, String name) {
    boolean parallelCapable = objects.get(loader.oop(), "parallelLockMap") != Oops.NULL;
    if (parallelCapable) {
      return callLoadClass(self, loader, name);
    }
    List<Object> underway = self.classesBeingDefined();
    Object request = List.of(loader, name);
    try (HandleScope _ = self.handleScope();
        HeldLock _ = new HeldLock(self, self.handle(loader.oop()))) {
      Klass loadedMeanwhile = loader.find(name);
      if (loadedMeanwhile != null) {
        return loadedMeanwhile;
      }
      if (underway.contains(request)) {
        throw GuestThrow.of("java/lang/ClassCircularityError", name);
      }
      underway.add(request);
      try {
        return callLoadClass(self, loader, name);
      } finally {
        underway.removeLast();
      }
    }
  }

  private @Nullable Klass callLoadClass(JavaThread self, Loader loader, String name) {
    long binaryName = strings.create(self, name.replace('/', '.'));
    Method loadClass =
        objects.core().classLoader.method("loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
    long mirror =
        loadClass
            .selectFor(objects.klasses().of(loader.oop()))
            .call(self, loader.oop(), binaryName);
    boolean rightClass = mirror != Oops.NULL && objects.mirrored(mirror).name().equals(name);
    return rightClass ? constraints.record(loader, objects.mirrored(mirror)) : null;
  }
}
