package dev.mortise.core.link;

import dev.mortise.core.classfile.ConstantPool;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.loader.ClassLoaders;
import dev.mortise.core.loader.Throwables;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.safepoint.HandleScope;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Resolves the class, field and method entries of a constant pool, each once. */
public final class Resolver {
  /** A LinkageError, which every later attempt must throw again (JVMS 5.4.3). */
  private record Failure(Handle error) {}

  private final ClassLoaders loaders;
  private final Throwables throwables;
  private final AccessControl access;

  public Resolver(ClassLoaders loaders, Throwables throwables) {
    this.loaders = loaders;
    this.throwables = throwables;
    access = new AccessControl(loaders, throwables);
  }

  public AccessControl access() {
    return access;
  }

  public Klass klass(JavaThread self, JavaClass from, int index) {
    if (from.resolvedConstants().get(index) instanceof Klass known) {
      return known;
    }
    return (Klass)
        once(
            self,
            from,
            from.resolvedConstants(),
            index,
            () -> {
              String name = from.pool().text(index);
              // No loader knows a hidden class, yet it can name itself.
              if (name.equals(from.file().name())) {
                return from;
              }
              Klass klass = loaders.load(self, from.loader(), name);
              AccessControl.checkClass(from, klass);
              return klass;
            });
  }

  public Field field(JavaThread self, JavaClass from, int index) {
    if (from.resolvedConstants().get(index) instanceof Field known) {
      return known;
    }
    ConstantPool pool = from.pool();
    Klass named = klass(self, from, pool.ownerIndex(index));
    Field field = MemberLookup.field(named, pool.memberName(index), pool.memberDescriptor(index));
    access.checkField(self, from, named, field);
    from.resolvedConstants().put(index, field);
    return field;
  }

  public Method method(JavaThread self, JavaClass from, int index) {
    if (from.resolvedConstants().get(index) instanceof Method known) {
      return known;
    }
    ConstantPool pool = from.pool();
    Klass named = klass(self, from, pool.ownerIndex(index));
    Method method =
        MemberLookup.method(
            named,
            pool.memberName(index),
            pool.memberDescriptor(index),
            pool.tag(index) == ConstantPool.INTERFACE_METHOD);
    access.checkMethod(self, from, named, method);
    from.resolvedConstants().put(index, method);
    return method;
  }

  /**
   * The method that invokespecial runs: for a superclass's method, the nearest above the caller.
   */
  public static Method selectSpecial(JavaClass from, Klass named, Method resolved) {
    JavaClass parent = from.superClass();
    if (resolved.isConstructor()
        || resolved.isPrivate()
        || named.isInterface()
        || named.equals(from)
        || parent == null
        || !from.isSubtypeOf(named)) {
      return resolved;
    }
    Method nearest = MemberLookup.findMethod(parent, resolved.name(), resolved.descriptor());
    return nearest == null || nearest.isStatic() ? resolved : nearest;
  }

  /** Resolves at most one outcome for a key, even if threads race, and gives every caller that. */
  Object once(
      JavaThread self,
      JavaClass from,
      Map<Integer, Object> outcomes,
      int key,
      Supplier<Object> resolution) {
    Object outcome = outcomes.get(key);
    if (outcome == null) {
      Object mine = attempt(self, from, resolution);
      outcome = Objects.requireNonNullElse(outcomes.putIfAbsent(key, mine), mine);
    }
    if (outcome instanceof Failure failure) {
      throw self.raise(failure.error().oop());
    }
    return outcome;
  }

  private Object attempt(JavaThread self, JavaClass from, Supplier<Object> resolution) {
    try (HandleScope _ = self.handleScope()) {
      return resolution.get();
    } catch (GuestThrow thrown) {
      throwables.makePending(self, thrown);
      if (!throwables.isPending(self, "java/lang/LinkageError")) {
        throw GuestThrow.pending();
      }
      return new Failure(from.loaderData().keep(self.takePendingException()));
    }
  }
}
