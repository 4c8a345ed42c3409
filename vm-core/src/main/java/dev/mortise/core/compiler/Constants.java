package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.Kind;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.link.HandleLinkers;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.Mutator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The compiler's view of the guest heap. Its thread counts as stopped except inside these methods,
 * so a compilation holds up no safepoint.
 */
final class Constants {
  /** Packages whose final fields are set once, whatever reflection allows elsewhere. */
  private static final Set<String> TRUSTED_PACKAGES =
      Set.of(
          "java/lang",
          "java/lang/invoke",
          "java/lang/foreign",
          "java/util/concurrent/atomic",
          "jdk/internal/foreign",
          "jdk/internal/foreign/layout",
          "jdk/internal/reflect",
          "sun/invoke");

  private final Vm vm;
  private final Mutator self;
  private final ClassLoaderData owner;
  private final List<Constant> objects = new ArrayList<>();
  private final Set<Handle> temporary = new HashSet<>();
  private final Map<Handle, Handle> kept = new HashMap<>();

  /** The owner is the loader data of the compiled method, which the code lives no longer than. */
  Constants(Vm vm, Mutator self, ClassLoaderData owner) {
    this.vm = vm;
    this.self = self;
    this.owner = owner;
  }

  private <T extends @Nullable Object> T inHeap(Supplier<T> reader) {
    self.leaveBlocked();
    try {
      return reader.get();
    } finally {
      self.enterBlocked();
    }
  }

  /** The handle must live as long as the code. */
  Constant of(Handle handle) {
    return inHeap(() -> object(handle.oop(), handle));
  }

  private Constant object(@Oop long oop, @Nullable Handle lasting) {
    if (oop == Oops.NULL) {
      return Constant.zero(Kind.REFERENCE);
    }
    for (Constant known : objects) {
      if (oopOf(known) == oop) {
        return known;
      }
    }
    Handle handle = lasting != null ? lasting : self.handle(oop);
    if (lasting == null) {
      temporary.add(handle);
    }
    objects.add(new Constant(handle, vm.klasses().of(oop)));
    return objects.getLast();
  }

  private static @Oop long oopOf(Constant constant) {
    return requireNonNull(constant.object).oop();
  }

  /** A handle of the same object that outlasts the compilation. */
  Handle lasting(Handle handle) {
    return temporary.contains(handle)
        ? kept.computeIfAbsent(handle, _ -> inHeap(() -> owner.keep(handle.oop())))
        : handle;
  }

  /** The field's value if it will never change. */
  @Nullable Constant field(Constant holder, Field field) {
    boolean stable = field.isStable();
    boolean applies =
        holder.exactKlass != null
            && (field.isStatic() || holder.exactKlass.isSubtypeOf(field.holder()));
    if (!applies || !(stable || isConstant(field))) {
      return null;
    }
    int dimensions = stable ? field.descriptor().lastIndexOf('[') + 1 : 0;
    Constant value = read(holder, field.offset(), field.type(), dimensions);
    boolean mayYetBeSet = Constant.isZero(value) && !isConstant(field);
    return mayYetBeSet ? null : value;
  }

  private static boolean isConstant(Field field) {
    JavaClass holder = field.holder();
    if (field.isStatic()) {
      // System.setOut and its kin write final fields.
      boolean stream =
          holder.name().equals("java/lang/System") && field.descriptor().startsWith("Ljava/io/");
      return field.isFinal() && holder.isInitialized() && !stream;
    }
    if (holder.name().equals("java/lang/invoke/CallSite")) {
      // Its target is declared final, but only a ConstantCallSite's is, and that is linked
      // directly.
      return false;
    }
    return field.isTrustedFinal()
        || (field.isFinal()
            && holder.loader().isBoot()
            && TRUSTED_PACKAGES.contains(holder.packageName()));
  }

  /** The element of a stable array, if it has been set. */
  @Nullable Constant element(Constant array, int index, BasicType type) {
    if (array.stableDimensions == 0 || !Comparison.BELOW.holds(index, length(array).bits)) {
      return null;
    }
    long offset = vm.model().arrayBase(type) + (long) index * vm.model().bytesOf(type);
    Constant value = read(array, offset, type, array.stableDimensions - 1);
    return Constant.isZero(value) ? null : value;
  }

  private Constant read(Constant holder, long offset, BasicType type, int stableDimensions) {
    return inHeap(
        () -> {
          long bits = vm.objects().load(oopOf(holder), offset, type);
          if (type != BasicType.OBJECT) {
            return new Constant(Kind.of(type), bits);
          }
          Constant value = object(bits, null);
          if (value.object != null) {
            value.stableDimensions = Math.max(value.stableDimensions, stableDimensions);
          }
          return value;
        });
  }

  Constant length(Constant array) {
    return inHeap(() -> Constant.of(vm.model().arrayLength(oopOf(array))));
  }

  /** The class that a node stands for, if it is a constant Class object. */
  @Nullable Klass mirrored(Node node) {
    return node instanceof Constant mirror && vm.core().classClass.equals(mirror.exactKlass)
        ? inHeap(() -> vm.objects().mirrored(oopOf(mirror)))
        : null;
  }

  /** The method that a constant method handle or member name leads to, if it has one yet. */
  @Nullable Method target(HandleLinkers.Linker linker, Constant selector) {
    return inHeap(
        () -> {
          try {
            Method target = linker.target(oopOf(selector));
            // A handle may later drop this lambda form for another, while the code still runs it.
            owner.dependOn(target.holder().loaderData());
            return target;
          } catch (GuestThrow unprepared) {
            return null;
          }
        });
  }

  /** Whether code may build on a class that it has merely met, without keeping a loader alive. */
  boolean outlivesCode(Klass klass) {
    ClassLoaderData data = klass.loaderData();
    return data.isPermanent() || data.equals(owner) || data.equals(owner.owner());
  }
}
