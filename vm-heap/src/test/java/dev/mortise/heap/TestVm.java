package dev.mortise.heap;

import static dev.mortise.heap.oop.BasicType.INT;
import static dev.mortise.heap.oop.BasicType.LONG;
import static dev.mortise.heap.oop.BasicType.OBJECT;

import com.google.inject.Guice;
import com.google.inject.Injector;
import dev.mortise.heap.gc.GuestOffsets;
import dev.mortise.heap.gc.Heap;
import dev.mortise.heap.gc.MarkKeeper;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.klass.FieldLayout;
import dev.mortise.heap.klass.FieldSpec;
import dev.mortise.heap.klass.InstanceKind;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassTable;
import dev.mortise.heap.klass.LoaderGraph;
import dev.mortise.heap.klass.ObjArrayKlass;
import dev.mortise.heap.klass.PrimitiveKlass;
import dev.mortise.heap.klass.TypeArrayKlass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.safepoint.Safepoints;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A heap with a few hand-made klasses and one running thread. */
public final class TestVm implements AutoCloseable {
  public static final int MB = 1 << 20;

  public final TestMarks marks = new TestMarks();
  public final boolean isGenerational;
  public final Injector injector;
  public final Heap heap;
  public final ObjectModel model;
  public final KlassTable klasses;
  public final LoaderGraph loaders;
  public final Safepoints safepoints;
  public final TestThread self;
  public final GuestOffsets offsets;

  public final InstanceKlass object;
  public final InstanceKlass cloneable;
  public final InstanceKlass mirror;
  public final InstanceKlass loader;
  public final Map<InstanceKind, InstanceKlass> references = new EnumMap<>(InstanceKind.class);
  public final ArrayKlass bytes;
  public final ArrayKlass objects;

  /** Has the int {@link #value} and the references {@link #left} and {@link #right}. */
  public final InstanceKlass node;

  public final int value;
  public final int left;
  public final int right;

  public TestVm(long maxBytes) {
    this(new HeapOptions(maxBytes, 0, 0));
  }

  /** The build runs the collectors' tests once for each value of this property. */
  public TestVm(HeapOptions options) {
    this(options, System.getProperty("collector", HeapModule.DEFAULT_COLLECTOR));
  }

  public TestVm(HeapOptions options, String collector) {
    isGenerational = collector.equals("generational");
    injector =
        Guice.createInjector(
            new HeapModule(options, collector),
            binder -> binder.bind(MarkKeeper.class).toInstance(marks));
    heap = injector.getInstance(Heap.class);
    model = injector.getInstance(ObjectModel.class);
    klasses = injector.getInstance(KlassTable.class);
    loaders = injector.getInstance(LoaderGraph.class);
    safepoints = injector.getInstance(Safepoints.class);
    self = TestThread.running(safepoints);

    object = bootKlass("Object", null, InstanceKind.PLAIN);
    cloneable = register(type("Cloneable", Modifier.INTERFACE, loaders.boot(), object));
    mirror = bootKlass("Class", object, InstanceKind.MIRROR, INT, OBJECT);
    loader = bootKlass("Loader", object, InstanceKind.CLASS_LOADER, INT);
    for (InstanceKind kind : InstanceKind.values()) {
      if (kind.isReference()) {
        references.put(kind, bootKlass(kind.name(), object, kind, OBJECT, OBJECT, OBJECT, LONG));
      }
    }
    node = bootKlass("Node", object, InstanceKind.PLAIN, INT, OBJECT, OBJECT);
    value = node.layout().offset(0);
    left = node.layout().offset(1);
    right = node.layout().offset(2);
    bytes = arrayOf(register(new PrimitiveKlass(BasicType.BYTE, loaders.boot())));
    objects = arrayOf(object);
    FieldLayout reference = references.get(InstanceKind.SOFT_REFERENCE).layout();
    offsets =
        new GuestOffsets(
            mirror.layout().offset(0),
            loader.layout().offset(0),
            reference.offset(0),
            reference.offset(1),
            reference.offset(2),
            reference.offset(3));
    heap.setOffsets(offsets);
  }

  private InstanceKlass bootKlass(
      String name, InstanceKlass parent, InstanceKind kind, BasicType... fields) {
    List<FieldSpec> specs =
        Arrays.stream(fields).map(t -> new FieldSpec(t, false, FieldSpec.NOT_CONTENDED)).toList();
    FieldLayout layout = FieldLayout.of(model, null, specs);
    return register(
        new InstanceKlass(name, 0, loaders.boot(), parent, List.of(), kind, layout, false));
  }

  /** Makes an unregistered type whose only field is one static reference. */
  public InstanceKlass type(
      String name, int flags, ClassLoaderData data, InstanceKlass parent, InstanceKlass... faces) {
    List<FieldSpec> fields = List.of(new FieldSpec(OBJECT, true, FieldSpec.NOT_CONTENDED));
    FieldLayout layout = FieldLayout.of(model, parent.layout(), fields);
    return new InstanceKlass(
        name, flags, data, parent, List.of(faces), InstanceKind.PLAIN, layout, false);
  }

  public <K extends Klass> K register(K klass) {
    klasses.register(klass);
    return klass;
  }

  public ArrayKlass arrayOf(Klass component) {
    return register(
        component instanceof PrimitiveKlass primitive
            ? new TypeArrayKlass(primitive, object, List.of(cloneable))
            : new ObjArrayKlass(component, object, List.of(cloneable)));
  }

  /** Allocates as the runtime does: the fast path, and then the slow one. */
  public long newNode(TestThread thread, int content) {
    long oop = heap.tryAllocateInstance(thread, node.id(), node.instanceBytes());
    if (oop == 0) {
      oop = heap.allocateInstance(thread, node);
    }
    if (oop != 0) {
      model.putInt(oop, value, content);
    }
    return oop;
  }

  public long newNode(int content) {
    return newNode(self, content);
  }

  public Handle heldNode(int content) {
    return self.handle(newNode(content));
  }

  /** Allocates live arrays of this size until the heap is exhausted. */
  public Handle fill(int size) {
    Handle chain = self.handle(0);
    for (long node = newNode(0); node != 0; node = newNode(0)) {
      model.putRef(node, right, chain.oop);
      chain.set(node);
      long ballast = heap.allocateArray(self, bytes, size);
      if (ballast == 0) {
        break;
      }
      model.putRef(chain.oop, left, ballast);
    }
    return chain;
  }

  public int valueOf(long oop) {
    return model.getInt(oop, value);
  }

  public void collect(boolean full) {
    if (full) {
      heap.collect(self);
    } else {
      heap.collectYoung(self);
    }
    heap.verify(self);
  }

  @Override
  public void close() {
    heap.close();
  }
}
