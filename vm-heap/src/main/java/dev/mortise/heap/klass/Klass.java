package dev.mortise.heap.klass;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A guest type. It lives on the host, and an object's header names it by its {@link #id}. */
@SuppressWarnings("ReferenceEquality")
public abstract class Klass {
  static final KlassMethod[] NO_METHODS = {};

  private final String name;
  private final int accessFlags;
  private final ClassLoaderData loaderData;
  private final @Nullable InstanceKlass superKlass;
  private final List<InstanceKlass> interfaces;
  private final Handle mirror;

  /** The superclasses, Object first, so that each stands at the index of its own depth. */
  final InstanceKlass[] superKlasses;

  /** Every interface that this type implements or extends, directly or not. */
  final InstanceKlass[] secondarySupers;

  /** One bit of each secondary super's name hash, so that most failing checks scan nothing. */
  private final long secondaryFilter;

  /** The bit that stands for this interface in such filters. */
  private final long filterBit;

  private final boolean primary;
  private int id;
  private @Nullable KlassSpace space;
  private volatile long prototypeMark = MarkWord.UNLOCKED;
  private volatile @Nullable ArrayKlass arrayKlass;
  KlassMethod[] vtable;

  Klass(
      String name,
      int accessFlags,
      ClassLoaderData loaderData,
      @Nullable InstanceKlass superKlass,
      List<InstanceKlass> interfaces) {
    this.name = name;
    this.accessFlags = accessFlags;
    this.loaderData = loaderData;
    this.superKlass = superKlass;
    this.interfaces = List.copyOf(interfaces);
    mirror = loaderData.keep(Oops.NULL);
    if (superKlass == null) {
      superKlasses = new InstanceKlass[0];
      vtable = NO_METHODS;
    } else {
      superKlasses = Arrays.copyOf(superKlass.superKlasses, superKlass.superKlasses.length + 1);
      superKlasses[superKlasses.length - 1] = superKlass;
      vtable = superKlass.vtable;
    }
    secondarySupers = collectInterfaces(superKlass, interfaces);
    long filter = 0;
    for (Klass secondary : secondarySupers) {
      filter |= secondary.filterBit;
    }
    secondaryFilter = filter;
    filterBit = 1L << name.hashCode();
    primary =
        !Modifier.isInterface(accessFlags)
            && !(this instanceof ObjArrayKlass)
            && superKlasses.length < KlassSpace.DISPLAY_DEPTH;
  }

  private static InstanceKlass[] collectInterfaces(
      @Nullable InstanceKlass superKlass, List<InstanceKlass> direct) {
    if (superKlass != null && direct.isEmpty()) {
      return superKlass.secondarySupers;
    }
    List<InstanceKlass> all = new ArrayList<>();
    for (InstanceKlass each : direct) {
      addMissing(all, each);
      addMissing(all, each.secondarySupers);
    }
    if (superKlass != null) {
      addMissing(all, superKlass.secondarySupers);
    }
    return all.toArray(new InstanceKlass[0]);
  }

  private static void addMissing(List<InstanceKlass> all, InstanceKlass... candidates) {
    for (InstanceKlass candidate : candidates) {
      if (!all.contains(candidate)) {
        all.add(candidate);
      }
    }
  }

  /** The compressed klass pointer; 0 until the klass is registered. An id is never reused. */
  public final int id() {
    return id;
  }

  final void bind(int newId, KlassSpace newSpace) {
    id = newId;
    space = newSpace;
  }

  /** The internal form: {@code java/lang/String}, {@code [I}. */
  public final String name() {
    return name;
  }

  /** The form of {@link Class#getName}. */
  public String externalName() {
    return name.replace('/', '.');
  }

  public final int accessFlags() {
    return accessFlags;
  }

  public final boolean isInterface() {
    return (accessFlags & Modifier.INTERFACE) != 0;
  }

  public @Nullable InstanceKlass superKlass() {
    return superKlass;
  }

  /** The direct superinterfaces. */
  public final List<InstanceKlass> interfaces() {
    return interfaces;
  }

  /** Every superinterface, once. */
  public final List<InstanceKlass> allInterfaces() {
    return Collections.unmodifiableList(Arrays.asList(secondarySupers));
  }

  public final ClassLoaderData loaderData() {
    return loaderData;
  }

  /** Whether {@link KlassSpace#isSubtypeQuick} is exact when this is the supertype. */
  public final boolean isPrimary() {
    return primary;
  }

  /** Where a subtype's raw record holds this registered klass's id. */
  public final int superCheckOffset() {
    return isPrimary() ? KlassSpace.displayOffset(superKlasses.length) : KlassSpace.cacheOffset(id);
  }

  /** Whether a value of this type passes a {@code checkcast} to the other. */
  public final boolean isSubtypeOf(Klass other) {
    boolean isSubtype = this == other || isProperSubtypeOf(other);
    if (isSubtype && space != null && other.id != 0 && !other.isPrimary()) {
      space.cacheSuper(id, other.id);
    }
    return isSubtype;
  }

  private boolean isProperSubtypeOf(Klass other) {
    if (other.isInterface()) {
      return (secondaryFilter & other.filterBit) != 0 && secondaryIndex(other) >= 0;
    }
    if (other instanceof ObjArrayKlass otherArray) {
      return this instanceof ObjArrayKlass array
          && array.component().isSubtypeOf(otherArray.component());
    }
    int depth = other.superKlasses.length;
    return depth < superKlasses.length && superKlasses[depth] == other;
  }

  final int secondaryIndex(Klass anInterface) {
    for (int i = 0; i < secondarySupers.length; i++) {
      if (secondarySupers[i] == anInterface) {
        return i;
      }
    }
    return -1;
  }

  /** The {@code Class} object; 0 until it has been set. */
  @Oop
  public final long mirror() {
    return mirror.oop;
  }

  public final Handle mirrorHandle() {
    return mirror;
  }

  public final void setMirror(@Oop long oop) {
    mirror.set(oop);
  }

  /** The methods that classes declare, by {@link KlassMethod#tableIndex}. The array is shared. */
  public final KlassMethod[] vtable() {
    return vtable;
  }

  /** The mark of a fresh instance. */
  public final long prototypeMark() {
    return prototypeMark;
  }

  public final void setPrototypeMark(long mark) {
    prototypeMark = mark;
    if (space != null) {
      space.setPrototypeMark(id, mark);
    }
  }

  /** The klass of arrays of this type, if it has been made. */
  public final @Nullable ArrayKlass arrayKlass() {
    return arrayKlass;
  }

  public final void setArrayKlass(ArrayKlass klass) {
    arrayKlass = klass;
  }

  /** This type as a field descriptor: {@code Ljava/lang/String;}, {@code I}, {@code [I}. */
  abstract String fieldDescriptor();

  @Override
  public String toString() {
    return externalName();
  }
}
