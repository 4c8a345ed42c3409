package dev.mortise.core.runtime;

import dev.mortise.core.link.Boxes;
import dev.mortise.core.link.DynamicLinker;
import dev.mortise.core.link.HandleLinkers;
import dev.mortise.core.link.Resolver;
import dev.mortise.core.loader.ClassLoaders;
import dev.mortise.core.loader.Initializer;
import dev.mortise.core.loader.Throwables;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.object.CoreClasses;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.object.Strings;
import dev.mortise.core.options.VmOptions;
import dev.mortise.core.thread.FrameShapes;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.gc.Heap;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassTable;
import dev.mortise.heap.klass.LoaderGraph;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.HandleScope;
import dev.mortise.heap.safepoint.Safepoints;
import dev.mortise.sync.locks.Locks;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The parts of one VM. A record, so that compiled code which holds it in a constant reaches each
 * part without a load.
 */
public record Vm(
    VmOptions options,
    ObjectModel model,
    Heap heap,
    KlassTable klasses,
    LoaderGraph loaderGraph,
    Safepoints safepoints,
    Locks locks,
    FrameShapes shapes,
    CoreClasses core,
    GuestObjects objects,
    Strings strings,
    Boxes boxes,
    ClassLoaders loaders,
    Initializer initializer,
    Throwables throwables,
    Resolver resolver,
    HandleLinkers handleLinkers,
    DynamicLinker dynamicLinker,
    Threads threads,
    Parts parts) {

  /**
   * This VM's one instance of a class with a public constructor that takes a {@code Vm}, or
   * nothing. It is made on first use, and closed with the VM if it is {@link AutoCloseable}.
   */
  public <T> T part(Class<T> type) {
    return parts.get(type, this);
  }

  /** An initialised class of the boot loader. */
  public JavaClass bootClass(JavaThread self, String name) {
    return initializer.initialized(self, loaders.bootClass(self, name));
  }

  /**
   * Constructs an object. Each argument is a {@link Handle}, a host String, a Klass for its mirror,
   * null, or a boxed primitive.
   */
  public Handle construct(
      JavaThread self, JavaClass type, String descriptor, @Nullable Object... arguments) {
    Handle object = self.handle(objects.newInstance(self, initializer.initialized(self, type)));
    @Nullable Object[] withReceiver = new Object[1 + arguments.length];
    withReceiver[0] = object;
    System.arraycopy(arguments, 0, withReceiver, 1, arguments.length);
    call(self, type.method("<init>", descriptor), withReceiver);
    return object;
  }

  /** Calls exactly this method, with arguments as for {@link #construct}. */
  public long call(JavaThread self, Method method, @Nullable Object... arguments) {
    try (HandleScope _ = self.handleScope()) {
      // Whatever allocates comes first, since it kills every raw address.
      @Nullable Object[] allocated = arguments.clone();
      for (int i = 0; i < allocated.length; i++) {
        if (allocated[i] instanceof String text) {
          allocated[i] = self.handle(strings.create(self, text));
        }
      }
      long[] values = new long[allocated.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = valueOf(allocated[i]);
      }
      return method.call(self, values);
    }
  }

  /** An argument other than a String, as a register holds it. */
  public static long valueOf(@Nullable Object argument) {
    return switch (argument) {
      case null -> Oops.NULL;
      case Handle handle -> handle.oop();
      case Klass klass -> klass.mirror();
      case Boolean flag -> flag ? 1 : 0;
      case Character letter -> letter;
      case Float number -> Float.floatToRawIntBits(number);
      case Double number -> Double.doubleToRawLongBits(number);
      default -> ((Number) argument).longValue();
    };
  }

  /** An array with one element for each item; making an element may allocate. */
  public <T extends @Nullable Object> @Oop long newArray(
      JavaThread self, Klass component, List<T> items, ToLongFunction<T> element) {
    return objects.newArray(
        self,
        loaders.arrayOf(self, component),
        items.size(),
        i -> element.applyAsLong(items.get(i)));
  }

  public @Oop long newStringArray(JavaThread self, List<? extends @Nullable String> texts) {
    return objects.newArray(
        self,
        loaders.arrayOf(self, core.string),
        texts.size(),
        i -> strings.create(self, texts.get(i)));
  }

  public @Oop long newClassArray(JavaThread self, List<? extends Klass> types) {
    return newArray(self, core.classClass, types, Klass::mirror);
  }
}
