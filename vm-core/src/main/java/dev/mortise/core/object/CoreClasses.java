package dev.mortise.core.object;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.thread.ThreadFields;
import dev.mortise.heap.gc.GuestOffsets;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.ObjArrayKlass;
import dev.mortise.heap.klass.PrimitiveKlass;
import dev.mortise.heap.klass.TypeArrayKlass;
import dev.mortise.heap.oop.BasicType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/** The classes that exist before any guest code runs, and the offsets that the VM uses in them. */
public final class CoreClasses {
  public final JavaClass object;
  public final JavaClass classClass;
  public final JavaClass string;
  public final JavaClass classLoader;
  public final JavaClass thread;
  public final JavaClass throwable;
  public final JavaClass reference;
  public final JavaClass softReference;
  public final JavaClass cloneable;
  public final List<InstanceKlass> arrayInterfaces;
  public final ThreadFields threadFields;
  public final GuestOffsets collectorOffsets;
  private final Map<BasicType, PrimitiveKlass> primitives = new EnumMap<>(BasicType.class);
  private final Map<BasicType, ArrayKlass> arrays = new EnumMap<>(BasicType.class);

  /**
   * Loads them.
   *
   * @param load loads a boot class without giving it a mirror
   * @param register enters a new klass in the klass table
   */
  public CoreClasses(Function<String, JavaClass> load, Consumer<Klass> register) {
    object = load.apply("java/lang/Object");
    classClass = load.apply("java/lang/Class");
    string = load.apply("java/lang/String");
    classLoader = load.apply("java/lang/ClassLoader");
    thread = load.apply("java/lang/Thread");
    throwable = load.apply("java/lang/Throwable");
    reference = load.apply("java/lang/ref/Reference");
    softReference = load.apply("java/lang/ref/SoftReference");
    cloneable = load.apply("java/lang/Cloneable");
    arrayInterfaces = List.of(cloneable, load.apply("java/io/Serializable"));
    JavaClass holder = load.apply("java/lang/Thread$FieldHolder");
    threadFields =
        new ThreadFields(
            thread.field("eetop").offset(),
            thread.field("interrupted").offset(),
            thread.field("holder").offset(),
            holder.field("threadStatus").offset(),
            holder.field("daemon").offset());
    collectorOffsets =
        new GuestOffsets(
            classClass.field(InjectedFields.KLASS_ID).offset(),
            classLoader.field(InjectedFields.LOADER_DATA_ID).offset(),
            reference.field("referent").offset(),
            reference.field("discovered").offset(),
            reference.field("next").offset(),
            softReference.field("timestamp").offset());
    for (BasicType type : BasicType.values()) {
      Klass component = object;
      if (type != BasicType.OBJECT) {
        primitives.put(type, new PrimitiveKlass(type, object.loaderData()));
        component = primitive(type);
        register.accept(component);
      }
      if (type != BasicType.VOID) {
        ArrayKlass array = newArrayKlass(component);
        register.accept(array);
        component.setArrayKlass(array);
        arrays.put(type, array);
      }
    }
  }

  public PrimitiveKlass primitive(BasicType type) {
    return Objects.requireNonNull(primitives.get(type));
  }

  /** The array klass of a primitive type, or of Object. */
  public ArrayKlass arrayOf(BasicType type) {
    return Objects.requireNonNull(arrays.get(type));
  }

  /** An array klass that is not registered yet. */
  public ArrayKlass newArrayKlass(Klass component) {
    return component instanceof PrimitiveKlass primitive
        ? new TypeArrayKlass(primitive, object, arrayInterfaces)
        : new ObjArrayKlass(component, object, arrayInterfaces);
  }
}
