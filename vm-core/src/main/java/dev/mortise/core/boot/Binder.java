package dev.mortise.core.boot;

import dev.mortise.core.compiler.TieredCompilation;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.interpreter.Interpreter;
import dev.mortise.core.link.HandleLinkers;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.meta.Method;
import dev.mortise.core.meta.MethodBinder;
import dev.mortise.core.meta.SelectionErrors;
import dev.mortise.core.natives.NativeBinder;
import dev.mortise.core.natives.NativeRegistry;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;

/** Chooses how each method runs. It exists before the VM, since the first classes need it. */
@SuppressWarnings("NullAway.Init")
final class Binder implements MethodBinder {
  private Vm vm;
  private HandleLinkers linkers;
  private NativeBinder natives;
  private Interpreter interpreter;

  void connect(Vm vm, NativeRegistry registry) {
    this.vm = vm;
    linkers = vm.handleLinkers();
    natives = new NativeBinder(vm, registry);
    interpreter = vm.part(Interpreter.class);
    TieredCompilation.installIn(vm);
  }

  @Override
  public Entry bind(Method method) {
    if (method.isAbstract()) {
      return new AbstractEntry(vm, method);
    }
    Entry entry = linkers.entryOf(method);
    if (entry == null) {
      entry = natives.bind(method);
    }
    return entry != null ? entry : interpreter.entryFor(method);
  }

  /** Reached by compiled code, which takes a vtable's slot as it is. */
  private static final class AbstractEntry extends Entry {
    private final Vm vm;
    private final Method method;

    AbstractEntry(Vm vm, Method method) {
      this.vm = vm;
      this.method = method;
    }

    @Override
    public long invoke(JavaThread self, long fp) {
      Klass receiver = vm.klasses().of(Frame.argument(fp, 0));
      self.top = fp;
      vm.throwables().makePending(self, SelectionErrors.abstractMethod(method, method, receiver));
      throw GuestThrow.pending();
    }
  }
}
