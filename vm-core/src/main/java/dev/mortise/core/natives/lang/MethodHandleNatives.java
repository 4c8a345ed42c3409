package dev.mortise.core.natives.lang;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.link.HandleLinkers;
import dev.mortise.core.link.MemberLookup;
import dev.mortise.core.link.Resolver;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.natives.Native;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.object.InjectedFields;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.PrimitiveKlass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Resolves the MemberNames of {@code java.lang.invoke}. */
public record MethodHandleNatives(Vm vm) {
  private static final int IS_METHOD = 0x1_0000;
  private static final int IS_CONSTRUCTOR = 0x2_0000;
  private static final int IS_FIELD = 0x4_0000;
  private static final int CALLER_SENSITIVE = 0x10_0000;
  private static final int TRUSTED_FINAL = 0x20_0000;
  private static final int HIDDEN_MEMBER = 0x40_0000;
  private static final int KIND_SHIFT = 24;
  private static final int KIND_MASK = 0xF;

  /** Fills a MemberName in from a reflective Field, Method or Constructor. */
  @Native
  public void init(@Oop long member, @Oop long reflected) {
    JavaClass holder = (JavaClass) vm.objects().mirrored(vm.objects().get(reflected, "clazz"));
    int slot = vm.objects().getInt(reflected, "slot");
    if (vm.klasses().of(reflected).name().equals("java/lang/reflect/Field")) {
      describe(member, holder.fields().get(slot), false);
    } else if (!holder.methods().get(slot).isSignaturePolymorphic()) {
      describe(member, holder, holder.methods().get(slot), false);
    }
  }

  @Native
  public @Oop long resolve(
      JavaThread self, Handle member, Handle caller, int lookupMode, boolean speculative) {
    try {
      resolve(
          self,
          member,
          caller.oop() != Oops.NULL && vm.objects().mirrored(caller.oop()) instanceof JavaClass from
              ? from
              : null);
      return member.oop();
    } catch (GuestThrow failure) {
      if (!speculative) {
        throw failure;
      }
      self.takePendingException();
      return Oops.NULL;
    }
  }

  private void resolve(JavaThread self, Handle member, @Nullable JavaClass from) {
    GuestObjects objects = vm.objects();
    Klass named = objects.mirrored(objects.get(member.oop(), "clazz"));
    String name = vm.strings().toHost(objects.get(member.oop(), "name"));
    String descriptor = descriptorOf(objects.get(member.oop(), "type"));
    int kind = kindOf(member.oop());
    if (named instanceof JavaClass type) {
      vm.initializer().link(self, type);
    }
    if (kind <= Opcodes.H_PUTSTATIC) {
      describe(
          member.oop(), MemberLookup.field(named, name, descriptor), kind >= Opcodes.H_PUTFIELD);
      return;
    }
    boolean eitherKindOfOwner =
        kind != Opcodes.H_INVOKEVIRTUAL && kind != Opcodes.H_INVOKEINTERFACE;
    Method method =
        MemberLookup.method(
            named,
            name,
            descriptor,
            eitherKindOfOwner ? named.isInterface() : kind == Opcodes.H_INVOKEINTERFACE);
    MemberLookup.checkStatic(method, Resolver.opcodeOfHandle(kind));
    if (method.isSignaturePolymorphic()) {
      if (!HandleLinkers.isPrimitive(method)) {
        throw GuestThrow.of("java/lang/NoSuchMethodError", name);
      }
      method = vm.handleLinkers().specialize(method, descriptor);
    } else if (from != null) {
      vm.resolver().access().checkMethod(self, from, named, method);
      method =
          kind == Opcodes.H_INVOKESPECIAL ? Resolver.selectSpecial(from, named, method) : method;
    }
    describe(member.oop(), named, method, kind == Opcodes.H_INVOKESPECIAL);
  }

  private void describe(@Oop long member, Field field, boolean setter) {
    int kind =
        (field.isStatic() ? Opcodes.H_GETSTATIC : Opcodes.H_GETFIELD)
            + (setter ? Opcodes.H_PUTFIELD - Opcodes.H_GETFIELD : 0);
    vm.objects()
        .set(
            member,
            "flags",
            field.accessFlags()
                | IS_FIELD
                | kind << KIND_SHIFT
                | (field.isTrustedFinal() ? TRUSTED_FINAL : 0));
    vm.objects().set(member, "clazz", field.holder().mirror());
    vm.objects().set(member, InjectedFields.TARGET, field.offset());
  }

  private void describe(@Oop long member, Klass named, Method method, boolean special) {
    Klass owner = method.holder();
    int kind = Opcodes.H_INVOKEVIRTUAL;
    if (method.isStatic()) {
      kind = Opcodes.H_INVOKESTATIC;
    } else if (special || method.isStaticallyBound()) {
      kind = Opcodes.H_INVOKESPECIAL;
    } else if (owner.isInterface() && named.isInterface()) {
      kind = Opcodes.H_INVOKEINTERFACE;
    } else if (owner.isInterface()) {
      // A virtual reference must name a class, even if the method is an interface's.
      owner = named;
    }
    int flags =
        method.accessFlags()
            | kind << KIND_SHIFT
            | (method.isConstructor() ? IS_CONSTRUCTOR : IS_METHOD)
            | (method.isCallerSensitive() ? CALLER_SENSITIVE : 0)
            | (method.isHidden() ? HIDDEN_MEMBER : 0);
    vm.objects().set(member, "flags", flags);
    vm.objects().set(member, "clazz", owner.mirror());
    vm.handleLinkers().setTarget(member, method);
  }

  private int kindOf(@Oop long member) {
    return (vm.objects().getInt(member, "flags") >>> KIND_SHIFT) & KIND_MASK;
  }

  /** The type of a MemberName is a MethodType, a Class or a descriptor. */
  private String descriptorOf(@Oop long type) {
    Klass representation = vm.klasses().of(GuestObjects.nonNull(type));
    if (representation.equals(vm.core().string)) {
      return vm.strings().toHost(type);
    }
    if (representation.equals(vm.core().classClass)) {
      Klass klass = vm.objects().mirrored(type);
      if (klass instanceof PrimitiveKlass primitive) {
        return String.valueOf(primitive.type().descriptor());
      }
      return klass instanceof ArrayKlass ? klass.name() : "L" + klass.name() + ";";
    }
    StringBuilder descriptor = new StringBuilder("(");
    long parameters = vm.objects().get(type, "ptypes");
    for (int i = 0; i < vm.model().arrayLength(parameters); i++) {
      descriptor.append(descriptorOf(vm.model().getElement(parameters, i)));
    }
    return descriptor.append(')').append(descriptorOf(vm.objects().get(type, "rtype"))).toString();
  }

  /** Gives a resolved MemberName the name and type that it lacks. */
  @Native
  public void expand(JavaThread self, Handle member) {
    if (kindOf(member.oop()) <= Opcodes.H_PUTSTATIC) {
      throw GuestThrow.internal("nothing to expand");
    }
    Method method = vm.handleLinkers().targetOf(member.oop());
    setIfAbsent(self, member, "name", method.name());
    setIfAbsent(self, member, "type", method.descriptor());
  }

  private void setIfAbsent(JavaThread self, Handle member, String field, String text) {
    if (vm.objects().get(member.oop(), field) == Oops.NULL) {
      long string = vm.strings().intern(self, text);
      vm.objects().set(member.oop(), field, string);
    }
  }

  @Native({"objectFieldOffset", "staticFieldOffset"})
  public long fieldOffset(@Oop long member) {
    return vm.objects().get(member, InjectedFields.TARGET);
  }

  @Native
  public @Oop long staticFieldBase(@Oop long member) {
    return vm.objects().get(member, "clazz");
  }

  /**
   * For the JDK's assertions: an offset or table index, negative without dispatch, and the target.
   */
  @Native
  public @Oop long getMemberVMInfo(JavaThread self, Handle member) {
    int kind = kindOf(member.oop());
    boolean field = kind <= Opcodes.H_PUTSTATIC;
    boolean dispatches = kind == Opcodes.H_INVOKEVIRTUAL || kind == Opcodes.H_INVOKEINTERFACE;
    long index =
        field
            ? fieldOffset(member.oop())
            : dispatches ? vm.handleLinkers().targetOf(member.oop()).tableIndex() : -1;
    Handle boxed = self.handle(vm.boxes().box(self, BasicType.LONG, index));
    return vm.newArray(
        self,
        vm.core().object,
        List.of(boxed, field ? self.handle(staticFieldBase(member.oop())) : member),
        Handle::oop);
  }

  /** For the JDK's assertions: the VM lists no constants to compare, so the name stays null. */
  @Native
  public static int getNamedCon(int which, @Oop long name) {
    return 0;
  }

  @Native({"setCallSiteTargetNormal", "setCallSiteTargetVolatile"})
  public void setCallSiteTarget(@Oop long site, @Oop long target) {
    vm.objects().set(site, "target", target);
  }
}
