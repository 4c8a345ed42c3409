package dev.mortise.core.natives.platform.fs;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;

/** Reports failed calls as the NIO file system expects: by a {@code UnixException}. */
record UnixErrors(Vm vm) {
  @CanIgnoreReturnValue
  long check(JavaThread self, long result) {
    if (result < 0) {
      JavaClass type = vm.bootClass(self, "sun/nio/fs/UnixException");
      throw self.raise(vm.construct(self, type, "(I)V", -result).oop());
    }
    return result;
  }

  /** Calls the function, again after a signal, and checks its result. */
  @CanIgnoreReturnValue
  long call(JavaThread self, C function, long... arguments) {
    return check(self, function.restart(self, arguments));
  }
}
