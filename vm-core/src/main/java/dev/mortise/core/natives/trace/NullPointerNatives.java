package dev.mortise.core.natives.trace;

import dev.mortise.core.meta.Activation;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import org.jspecify.annotations.Nullable;

/** {@code java.lang.NullPointerException}. */
public record NullPointerNatives(Vm vm) {
  @Native
  public @Nullable String getExtendedNPEMessage(@Oop long exception) {
    long backtrace = vm.objects().get(exception, "backtrace");
    Activation thrower =
        backtrace == Oops.NULL ? null : vm.throwables().backtraces().thrower(backtrace);
    return thrower == null ? null : NullPointerMessage.of(thrower.method(), thrower.bci());
  }
}
