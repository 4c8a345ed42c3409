package dev.mortise.core.compiler;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.interpreter.Interpreter;
import dev.mortise.core.interpreter.Semantics;
import dev.mortise.core.interpreter.SlowPaths;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.thread.LockRecords;

/** What generated code calls. It is a record, so that the host folds the way to each part. */
record Support(Vm vm, Interpreter interpreter, Semantics semantics, SlowPaths slowPaths) {
  Support(Vm vm) {
    this(vm, vm.part(Interpreter.class), new Semantics(vm), new SlowPaths(vm));
  }

  /** Makes the exception now, since compiled frames without a handler unwind unnoticed. */
  GuestThrow pending(JavaThread self, GuestThrow thrown) {
    vm.throwables().makePending(self, thrown);
    return GuestThrow.pending();
  }

  @Oop
  long newInstance(JavaThread self, int klassId) {
    try {
      return vm.objects().newInstance(self, (JavaClass) vm.klasses().get(klassId));
    } catch (GuestThrow thrown) {
      throw pending(self, thrown);
    }
  }

  @Oop
  long newArray(JavaThread self, int klassId, int length) {
    try {
      return vm.objects().newArray(self, (ArrayKlass) vm.klasses().get(klassId), length);
    } catch (GuestThrow thrown) {
      throw pending(self, thrown);
    }
  }

  void monitorEnter(JavaThread self, @Oop long object, long record) {
    slowPaths.monitorEnter(self, object, record);
  }

  /** For a synchronized method's own record, which can hold no other object. */
  boolean tryExitMethod(JavaThread self, @Oop long object, long record, long floor) {
    return self.topRecord == record && vm.locks().tryExitReserved(self, object, record, floor);
  }

  boolean tryEnterBlock(JavaThread self, @Oop long object, long record) {
    return self.topRecord < record && vm.locks().tryEnterReserved(self, object, record);
  }

  boolean tryExitBlock(JavaThread self, @Oop long object, long floor) {
    long top = self.topRecord;
    LockRecords records = vm.locks().records();
    if (top == floor || records.object(top) != object) {
      return false;
    }
    // The same value either way, but the floor is known earlier.
    return records.previous(top) == floor
        ? vm.locks().tryExitReserved(self, object, top, floor)
        : vm.locks().tryExitReserved(self, object, top, records.previous(top));
  }

  boolean canStore(int arrayKlassId, @Oop long value) {
    int element = semantics.space().elementKlassId(arrayKlassId);
    return element == semantics.objectKlassId() || value == Oops.NULL || isInstance(value, element);
  }

  private boolean isInstance(@Oop long value, int klassId) {
    int actual = vm.model().klassId(value);
    return actual == klassId || semantics.isSubtype(actual, vm.klasses().get(klassId));
  }

  @Oop
  long mirror(int klassId) {
    return vm.klasses().get(klassId).mirror();
  }

  /** A boolean array takes only the lowest bit. */
  static int byteMask(int arrayKlassId, int booleanArrayKlassId) {
    return arrayKlassId == booleanArrayKlassId ? 1 : -1;
  }

  /** Where a counted loop next stops to poll. */
  static int stripEnd(int counter, int stride, int limit) {
    long end = (long) counter + stride;
    return (int) (stride > 0 ? Math.min(end, limit) : Math.max(end, limit));
  }

  static void spill(long fp, int slot, @Oop long value) {
    Frame.set(fp, slot, value);
  }

  static @Oop long reload(long fp, int slot) {
    return Frame.get(fp, slot);
  }

  /** Adds to a row of values, and returns the row's new end. */
  static long pass1(long end, long value) {
    UNSAFE.putLong(end, value);
    return end + Frame.SLOT_BYTES;
  }

  static long pass2(long end, long first, long second) {
    return pass1(pass1(end, first), second);
  }

  static long pass3(long end, long first, long second, long third) {
    return pass1(pass2(end, first, second), third);
  }

  static long pass4(long end, long first, long second, long third, long fourth) {
    return pass2(pass2(end, first, second), third, fourth);
  }
}
