package dev.mortise.core.natives.lang;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.interpreter.SlowPaths;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.util.concurrent.TimeUnit;

/** Identity, cloning and the wait set. */
public record ObjectNatives(Vm vm) {
  @Native(value = "getClass", leaf = true)
  public @Oop long classOf(@Oop long object) {
    return vm.klasses().of(object).mirror();
  }

  @Native({"hashCode", "identityHashCode"})
  public int identityHash(JavaThread self, @Oop long object) {
    if (object == Oops.NULL) {
      return 0;
    }
    int hash = vm.locks().tryIdentityHash(object);
    return hash != 0 ? hash : vm.locks().identityHash(self, self.handle(object));
  }

  @Native("clone")
  public @Oop long copy(JavaThread self, Handle original) {
    Klass klass = vm.klasses().of(original.oop());
    if (!klass.isSubtypeOf(vm.core().cloneable)) {
      throw GuestThrow.of("java/lang/CloneNotSupportedException", klass.externalName());
    }
    long copy =
        klass instanceof ArrayKlass array
            ? vm.objects().newArray(self, array, vm.model().arrayLength(original.oop()))
            : vm.objects().newInstance(self, (JavaClass) klass);
    vm.heap().copyBody(original.oop(), copy);
    UNSAFE.storeStoreFence();
    if (klass instanceof JavaClass type && type.hasFinalizer()) {
      Handle finalizable = self.handle(copy);
      new SlowPaths(vm).registerFinalizer(self, copy);
      return finalizable.oop();
    }
    return copy;
  }

  @Native("notify")
  public void notifyOne(JavaThread self, Handle object) {
    wake(self, object, false);
  }

  @Native("notifyAll")
  public void notifyEveryone(JavaThread self, Handle object) {
    wake(self, object, true);
  }

  private void wake(JavaThread self, Handle object, boolean all) {
    if (!vm.locks().notify(self, object, all)) {
      throw GuestThrow.notLockOwner();
    }
  }

  @Native
  public void wait0(JavaThread self, Handle object, long millis) {
    if (millis < 0) {
      throw GuestThrow.illegalArgument("timeout value is negative");
    }
    switch (vm.locks().await(self, object, TimeUnit.MILLISECONDS.toNanos(millis))) {
      case RETURNED -> {}
      case INTERRUPTED -> throw GuestThrow.interrupted(null);
      case NOT_OWNER -> throw GuestThrow.notLockOwner();
    }
  }
}
