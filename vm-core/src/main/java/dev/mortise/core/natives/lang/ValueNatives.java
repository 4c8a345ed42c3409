package dev.mortise.core.natives.lang;

import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.Oop;

/** The bits of floats and doubles, and interned strings. */
public record ValueNatives(Vm vm) {
  @Native(leaf = true)
  public static int floatToRawIntBits(float value) {
    return Float.floatToRawIntBits(value);
  }

  @Native(leaf = true)
  public static float intBitsToFloat(int bits) {
    return Float.intBitsToFloat(bits);
  }

  @Native(leaf = true)
  public static long doubleToRawLongBits(double value) {
    return Double.doubleToRawLongBits(value);
  }

  @Native(leaf = true)
  public static double longBitsToDouble(long bits) {
    return Double.longBitsToDouble(bits);
  }

  @Native(leaf = true)
  public @Oop long intern(@Oop long string) {
    return vm.strings().intern(string);
  }
}
