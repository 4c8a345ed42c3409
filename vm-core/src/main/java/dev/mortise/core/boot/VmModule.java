package dev.mortise.core.boot;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import com.google.inject.multibindings.Multibinder;
import dev.mortise.core.link.Boxes;
import dev.mortise.core.link.DynamicLinker;
import dev.mortise.core.link.HandleLinkers;
import dev.mortise.core.link.Resolver;
import dev.mortise.core.loader.BootImage;
import dev.mortise.core.loader.ClassFactory;
import dev.mortise.core.loader.ClassLoaders;
import dev.mortise.core.loader.Initializer;
import dev.mortise.core.loader.Throwables;
import dev.mortise.core.meta.Loader;
import dev.mortise.core.natives.NativeLibrary;
import dev.mortise.core.natives.NativeRegistry;
import dev.mortise.core.natives.intrinsic.Intrinsics;
import dev.mortise.core.natives.lang.CoreNatives;
import dev.mortise.core.natives.management.ManagementNatives;
import dev.mortise.core.natives.platform.PlatformNatives;
import dev.mortise.core.natives.reflect.ReflectionNatives;
import dev.mortise.core.natives.trace.TraceNatives;
import dev.mortise.core.object.CoreClasses;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.object.Strings;
import dev.mortise.core.options.VmOptions;
import dev.mortise.core.runtime.Parts;
import dev.mortise.core.runtime.Threads;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.FrameShapes;
import dev.mortise.core.thread.ThreadCensus;
import dev.mortise.core.thread.ThreadContext;
import dev.mortise.heap.gc.Heap;
import dev.mortise.heap.klass.KlassTable;
import dev.mortise.heap.klass.LoaderGraph;
import dev.mortise.heap.memory.StackRegion;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.safepoint.Safepoints;
import dev.mortise.sync.locks.Locks;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Wires vm-core. It needs the bindings of the heap's and the locks' modules. */
public final class VmModule extends AbstractModule {
  private final VmOptions options;

  public VmModule(VmOptions options) {
    this.options = options;
  }

  @Override
  protected void configure() {
    bind(VmOptions.class).toInstance(options);
    Multibinder<NativeLibrary> natives = Multibinder.newSetBinder(binder(), NativeLibrary.class);
    for (NativeLibrary library : builtInNatives()) {
      natives.addBinding().toInstance(library);
    }
  }

  public static List<NativeLibrary> builtInNatives() {
    List<NativeLibrary> libraries = new ArrayList<>(CoreNatives.LIBRARIES);
    libraries.add(new Intrinsics());
    libraries.add(new ReflectionNatives());
    libraries.add(new TraceNatives());
    libraries.add(new ManagementNatives());
    libraries.add(new PlatformNatives());
    return libraries;
  }

  /** Builds the parts bottom up, and loads the classes that they need to exist. */
  @Provides
  @Singleton
  Vm vm(
      Heap heap,
      ObjectModel model,
      KlassTable klasses,
      LoaderGraph graph,
      Safepoints safepoints,
      StackRegion stacks,
      Locks locks,
      Set<NativeLibrary> natives) {
    Binder binder = new Binder();
    Loader boot = new Loader(graph.boot(), true, true, binder);
    graph.boot().attach(boot);
    BootImage image = new BootImage();
    ClassFactory factory = new ClassFactory(model, klasses, locks, image);
    CoreClasses core =
        new CoreClasses(name -> factory.loadPrimordial(boot, name), factory::register);
    heap.setOffsets(core.collectorOffsets);

    GuestObjects objects = new GuestObjects(heap, model, klasses, core);
    Strings strings = new Strings(objects);
    ClassLoaders loaders = new ClassLoaders(objects, strings, factory, image, graph, binder);
    if (options.previewEnabled()) {
      loaders.definer().enablePreview();
    }
    Initializer initializer = new Initializer(objects, strings, loaders);
    Throwables throwables = initializer.throwables();
    Boxes boxes = new Boxes(objects, loaders, initializer);
    Resolver resolver = new Resolver(loaders, throwables);
    HandleLinkers linkers = new HandleLinkers(objects);
    DynamicLinker dynamicLinker = new DynamicLinker(strings, resolver, linkers, boxes);
    FrameShapes shapes = new FrameShapes();
    Threads threads =
        new Threads(
            new ThreadContext(
                safepoints, model, locks, shapes, core.threadFields, new ThreadCensus()),
            options,
            stacks,
            objects,
            throwables);

    Vm vm =
        new Vm(
            options,
            model,
            heap,
            klasses,
            graph,
            safepoints,
            locks,
            shapes,
            core,
            objects,
            strings,
            boxes,
            loaders,
            initializer,
            throwables,
            resolver,
            linkers,
            dynamicLinker,
            threads,
            new Parts());
    binder.connect(vm, new NativeRegistry(natives));
    return vm;
  }
}
