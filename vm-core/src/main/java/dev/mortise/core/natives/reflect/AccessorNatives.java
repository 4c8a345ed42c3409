package dev.mortise.core.natives.reflect;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.natives.Native;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.PrimitiveKlass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.lang.reflect.Modifier;
import java.util.List;

/** Reflective calls, for the cases where the class library cannot use method handles. */
public record AccessorNatives(Vm vm) {
  @Native
  public @Oop long invoke0(
      JavaThread self, @Oop long reflected, Handle receiver, Handle arguments) {
    Method method = new Members(vm).method(reflected);
    vm.initializer().initialized(self, method.holder());
    if (!method.isStatic()) {
      Klass actual = vm.klasses().of(GuestObjects.nonNull(receiver.oop()));
      if (!actual.isSubtypeOf(method.holder())) {
        throw GuestThrow.illegalArgument(
            "object of type "
                + actual.externalName()
                + " is not an instance of "
                + method.holder().externalName());
      }
    }
    return vm.boxes()
        .box(self, method.signature().result(), call(self, method, receiver, arguments));
  }

  @Native
  public @Oop long newInstance0(JavaThread self, @Oop long reflected, Handle arguments) {
    Method constructor = new Members(vm).method(reflected);
    JavaClass type = vm.initializer().initialized(self, constructor.holder());
    if (Modifier.isAbstract(type.accessFlags())) {
      throw GuestThrow.of("java/lang/InstantiationException", type.externalName());
    }
    Handle object = self.handle(vm.objects().newInstance(self, type));
    call(self, constructor, object, arguments);
    return object.oop();
  }

  private long call(JavaThread self, Method method, Handle receiver, Handle arguments) {
    List<Klass> types = new Members(vm).parameterTypes(self, method);
    int given = arguments.oop() == Oops.NULL ? 0 : vm.model().arrayLength(arguments.oop());
    if (given != types.size()) {
      throw GuestThrow.illegalArgument(
          "wrong number of arguments: " + given + " expected: " + types.size());
    }
    long[] values = new long[method.argumentCount()];
    int first = values.length - given;
    for (int i = 0; i < given; i++) {
      values[first + i] = convert(vm.model().getElement(arguments.oop(), i), types.get(i));
    }
    try {
      if (method.isStatic()) {
        return method.call(self, values);
      }
      values[0] = receiver.oop();
      return method.selectFor(vm.klasses().of(receiver.oop())).call(self, values);
    } catch (GuestThrow thrown) {
      vm.throwables().makePending(self, thrown);
      throw GuestThrow.wrappingPending("java/lang/reflect/InvocationTargetException", null);
    }
  }

  private long convert(@Oop long argument, Klass wanted) {
    if (wanted instanceof PrimitiveKlass primitive) {
      return vm.boxes().unbox(argument, primitive.type());
    }
    if (argument != Oops.NULL && !vm.klasses().of(argument).isSubtypeOf(wanted)) {
      throw GuestThrow.illegalArgument("argument type mismatch");
    }
    return argument;
  }
}
