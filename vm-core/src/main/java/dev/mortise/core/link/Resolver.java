package dev.mortise.core.link;

import dev.mortise.core.classfile.ConstantPool;
import dev.mortise.core.classfile.Signature;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.loader.ClassLoaders;
import dev.mortise.core.loader.Throwables;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.meta.SelectionErrors;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.safepoint.HandleScope;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.objectweb.asm.Opcodes;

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
        constantOnce(
            self,
            from,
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

  /** Resolves a method, and checks that an instruction with that opcode can invoke it. */
  public Method invoked(JavaThread self, JavaClass from, int index, int opcode) {
    ConstantPool pool = from.pool();
    Klass named = klass(self, from, pool.ownerIndex(index));
    if (named.isInterface() != (pool.tag(index) == ConstantPool.INTERFACE_METHOD)
        && (opcode == Opcodes.INVOKESTATIC || opcode == Opcodes.INVOKESPECIAL)) {
      String name = named.externalName() + "." + pool.memberName(index);
      throw GuestThrow.incompatibleChange(
          "Method '%s' must be %s constant"
              .formatted(
                  new Signature(pool.memberDescriptor(index)).show(name),
                  named.isInterface() ? "InterfaceMethodref" : "Methodref"));
    }
    Method method = method(self, from, index);
    MemberLookup.checkStatic(method, opcode);
    return method;
  }

  /** The instruction that a method handle of this kind stands for. */
  public static int opcodeOfHandle(int kind) {
    return switch (kind) {
      case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
      case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
      case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
      default -> Opcodes.INVOKESPECIAL;
    };
  }

  /**
   * The method that invokespecial runs: for a superclass's method, the nearest above the caller.
   */
  public static Method selectSpecial(JavaClass from, Klass named, Method resolved) {
    if (resolved.isConstructor() || resolved.isPrivate() || !(named instanceof JavaClass start)) {
      return resolved;
    }
    Method selected = resolved;
    JavaClass parent = from.superClass();
    if (parent != null && !named.isInterface() && parent.isSubtypeOf(named)) {
      Method nearest = MemberLookup.findMethod(parent, resolved.name(), resolved.descriptor());
      selected = nearest == null || nearest.isStatic() ? resolved : nearest;
      start = parent;
    }
    SelectionErrors.checkSpecial(start, selected);
    return selected;
  }

  /** Resolves at most one outcome for a pool entry, even if threads race, and gives all that. */
  Object constantOnce(JavaThread self, JavaClass from, int index, Supplier<Object> resolution) {
    return once(self, from, false, index, resolution);
  }

  Object callSiteOnce(JavaThread self, JavaClass from, int site, Supplier<Object> resolution) {
    return once(self, from, true, site, resolution);
  }

  private Object once(
      JavaThread self, JavaClass from, boolean isCallSite, int key, Supplier<Object> resolution) {
    Map<Integer, Object> outcomes =
        isCallSite ? from.resolvedCallSites() : from.resolvedConstants();
    Object outcome = outcomes.get(key);
    Object mine = null;
    if (outcome == null) {
      mine = attempt(self, from, resolution);
      outcome = Objects.requireNonNullElse(outcomes.putIfAbsent(key, mine), mine);
    }
    if (outcome instanceof Failure failure) {
      long error = failure.error().oop();
      // HotSpot keeps the cause for a constant, but not for a call site.
      throw failure.equals(mine) ? self.raise(error) : throwables.again(self, error, !isCallSite);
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
