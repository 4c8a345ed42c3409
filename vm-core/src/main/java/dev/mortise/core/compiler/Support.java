package dev.mortise.core.compiler;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.interpreter.Interpreter;
import dev.mortise.core.interpreter.Semantics;
import dev.mortise.core.interpreter.SlowPaths;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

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

  /**
   * Copies between primitive arrays. Most copies are short, and cheaper without the host's call.
   */
  static void copy(
      @Oop long source,
      int sourceIndex,
      @Oop long target,
      int targetIndex,
      int count,
      int base,
      int scale,
      ObjectModel model) {
    long from = model.body(source) + base + (long) sourceIndex * scale;
    long to = model.body(target) + base + (long) targetIndex * scale;
    long bytes = (long) count * scale;
    if (bytes > 2 * Long.BYTES) {
      UNSAFE.copyMemory(null, from, null, to, bytes);
    } else if (bytes >= Long.BYTES) {
      // The two ends may overlap each other, and are both read before either is written.
      long head = UNSAFE.getLong(null, from);
      long tail = UNSAFE.getLong(null, from + bytes - Long.BYTES);
      UNSAFE.putLong(null, to, head);
      UNSAFE.putLong(null, to + bytes - Long.BYTES, tail);
    } else if (bytes >= Integer.BYTES) {
      int head = UNSAFE.getInt(null, from);
      int tail = UNSAFE.getInt(null, from + bytes - Integer.BYTES);
      UNSAFE.putInt(null, to, head);
      UNSAFE.putInt(null, to + bytes - Integer.BYTES, tail);
    } else if (bytes >= Short.BYTES) {
      short head = UNSAFE.getShort(null, from);
      short tail = UNSAFE.getShort(null, from + bytes - Short.BYTES);
      UNSAFE.putShort(null, to, head);
      UNSAFE.putShort(null, to + bytes - Short.BYTES, tail);
    } else if (bytes > 0) {
      UNSAFE.putByte(null, to, UNSAFE.getByte(null, from));
    }
  }

  /** One site for all the entries that may yet change, so the host expects none in particular. */
  static long invokeAny(Entry entry, JavaThread self, long fp) {
    return entry.invoke(self, fp);
  }

  /** A boolean array takes only the lowest bit. */
  static int byteMask(int arrayKlassId, int booleanArrayKlassId) {
    return arrayKlassId == booleanArrayKlassId ? 1 : -1;
  }

  /** Where a counted loop next stops to poll. */
  static int stripEnd(int counter, int stride, int limit) {
    return stride > 0
        ? Math.min(limit, Math.min(counter, Integer.MAX_VALUE - stride) + stride)
        : Math.max(limit, Math.max(counter, Integer.MIN_VALUE - stride) + stride);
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
