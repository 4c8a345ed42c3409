package dev.mortise.core.natives.lang;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Activation;
import dev.mortise.core.natives.Native;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.StackTraceElements;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import java.util.List;

/** Stack traces of throwables. */
public record ThrowableNatives(Vm vm) {
  @Native
  public @Oop long fillInStackTrace(JavaThread self, Handle throwable, int unused) {
    vm.throwables().backtraces().fillIn(self, throwable);
    return throwable.oop();
  }

  @Native
  public void initStackTraceElements(
      JavaThread self, Handle elements, Handle backtrace, int depth) {
    List<Activation> activations =
        depth == 0
            ? List.of()
            : vm.throwables().backtraces().read(GuestObjects.nonNull(backtrace.oop()));
    if (activations.size() != vm.model().arrayLength(GuestObjects.nonNull(elements.oop()))) {
      throw GuestThrow.of("java/lang/IndexOutOfBoundsException", null);
    }
    for (int i = 0; i < activations.size(); i++) {
      new StackTraceElements(vm)
          .fill(self, self.handle(vm.model().getElement(elements.oop(), i)), activations.get(i));
    }
  }
}
