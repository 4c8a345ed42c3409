package dev.mortise.core.natives.platform.posix;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Oop;

/** Copies the small arrays of numbers through which natives pass several values. */
public record GuestArrays(GuestObjects objects) {
  public int length(@Oop long array) {
    return objects.model().arrayLength(array);
  }

  public int getInt(@Oop long array, int index) {
    return UNSAFE.getInt(objects.model().elementAddress(array, BasicType.INT, index));
  }

  public void putInts(@Oop long array, int... values) {
    for (int i = 0; i < values.length; i++) {
      UNSAFE.putInt(objects.model().elementAddress(array, BasicType.INT, i), values[i]);
    }
  }

  public @Oop long newInts(JavaThread self, int... values) {
    long array = objects.newArray(self, BasicType.INT, values.length);
    putInts(array, values);
    return array;
  }

  public void putLong(@Oop long array, int index, long value) {
    UNSAFE.putLong(objects.model().elementAddress(array, BasicType.LONG, index), value);
  }
}
