package dev.mortise.core.boot;

import dev.mortise.core.compiler.TieredCompilation;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.interpreter.Interpreter;
import dev.mortise.core.link.HandleLinkers;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.meta.Method;
import dev.mortise.core.meta.MethodBinder;
import dev.mortise.core.natives.NativeBinder;
import dev.mortise.core.natives.NativeRegistry;
import dev.mortise.core.runtime.Vm;

/** Chooses how each method runs. It exists before the VM, since the first classes need it. */
@SuppressWarnings("NullAway.Init")
final class Binder implements MethodBinder {
  private HandleLinkers linkers;
  private NativeBinder natives;
  private Interpreter interpreter;

  void connect(Vm vm, NativeRegistry registry) {
    linkers = vm.handleLinkers();
    natives = new NativeBinder(vm, registry);
    interpreter = vm.part(Interpreter.class);
    TieredCompilation.installIn(vm);
  }

  @Override
  public Entry bind(Method method) {
    if (method.isAbstract()) {
      throw GuestThrow.of(
          "java/lang/AbstractMethodError",
          "Missing implementation of resolved method '" + method + "'");
    }
    Entry entry = linkers.entryOf(method);
    if (entry == null) {
      entry = natives.bind(method);
    }
    return entry != null ? entry : interpreter.entryFor(method);
  }
}
