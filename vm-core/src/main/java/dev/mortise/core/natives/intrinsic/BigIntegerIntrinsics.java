package dev.mortise.core.natives.intrinsic;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;

/**
 * BigInteger's multiplications, on 64-bit limbs. The guest's magnitudes are big-endian int arrays;
 * the limbs here are little-endian.
 */
public record BigIntegerIntrinsics(ObjectModel model) {
  public BigIntegerIntrinsics(Vm vm) {
    this(vm.model());
  }

  @Native(leaf = true, intrinsic = true)
  public @Oop long implMultiplyToLen(
      @Oop long x, int xInts, @Oop long y, int yInts, @Oop long product) {
    return store(multiply(limbs(x, xInts), limbs(y, yInts), 0), 0, product, xInts + yInts);
  }

  @Native(leaf = true, intrinsic = true)
  public @Oop long implSquareToLen(@Oop long x, int ints, @Oop long square, int squareInts) {
    return store(square(limbs(x, ints), 0), 0, square, squareInts);
  }

  @Native(leaf = true, intrinsic = true)
  public @Oop long implMontgomerySquare(
      @Oop long x, @Oop long modulus, int ints, long inverse, @Oop long result) {
    return reduce(square(limbs(x, ints), 1), modulus, ints, inverse, result);
  }

  /** x * y / 2^(32 ints) mod n, for an even number of ints; {@code inverse} is -1/n mod 2^64. */
  @Native(leaf = true, intrinsic = true)
  public @Oop long implMontgomeryMultiply(
      @Oop long x, @Oop long y, @Oop long modulus, int ints, long inverse, @Oop long result) {
    return reduce(multiply(limbs(x, ints), limbs(y, ints), 1), modulus, ints, inverse, result);
  }

  private @Oop long reduce(
      long[] sum, @Oop long modulus, int ints, long inverse, @Oop long result) {
    long[] n = limbs(modulus, ints);
    for (int i = 0; i < n.length; i++) {
      // This multiple of n clears limb i.
      long carry = addMultiple(sum, i, n, 0, sum[i] * inverse);
      for (int above = i + n.length; carry != 0; above++) {
        sum[above] += carry;
        carry = Long.compareUnsigned(sum[above], carry) < 0 ? 1 : 0;
      }
    }
    while (!isBelow(sum, n.length, n)) {
      subtract(sum, n.length, n);
    }
    return store(sum, n.length, result, ints);
  }

  private static long[] multiply(long[] x, long[] y, int spareLimbs) {
    long[] shorter = x.length < y.length ? x : y;
    long[] longer = x.length < y.length ? y : x;
    long[] product = new long[x.length + y.length + spareLimbs];
    for (int i = 0; i < shorter.length; i++) {
      product[i + longer.length] = addMultiple(product, i, longer, 0, shorter[i]);
    }
    return product;
  }

  /** Each product of two different limbs is made once, and doubled. */
  private static long[] square(long[] x, int spareLimbs) {
    long[] square = new long[2 * x.length + spareLimbs];
    for (int i = 0; i < x.length; i++) {
      square[i + x.length] = addMultiple(square, i, x, i + 1, x[i]);
    }
    long shiftedOut = 0;
    long carry = 0;
    for (int i = 0; i < 2 * x.length; i++) {
      long limb = x[i / 2];
      long own = i % 2 == 0 ? limb * limb : Math.unsignedMultiplyHigh(limb, limb);
      long doubled = square[i] << 1 | shiftedOut;
      shiftedOut = square[i] >>> (Long.SIZE - 1);
      square[i] = doubled + own + carry;
      carry = carryOf(doubled, own, square[i]);
    }
    return square;
  }

  /**
   * Adds factor * limbs, without those below {@code from}, to the sum from limb {@code at} on.
   * Returns the limb that is carried out.
   */
  private static long addMultiple(long[] sum, int at, long[] limbs, int from, long factor) {
    long carry = 0;
    for (int i = from; i < limbs.length; i++) {
      long low = limbs[i] * factor;
      long partial = low + sum[at + i];
      long total = partial + carry;
      carry =
          Math.unsignedMultiplyHigh(limbs[i], factor)
              + carryOf(low, sum[at + i], partial)
              + carryOf(partial, carry, total);
      sum[at + i] = total;
    }
    return carry;
  }

  private static long carryOf(long left, long right, long sum) {
    return ((left & right) | ((left | right) & ~sum)) >>> (Long.SIZE - 1);
  }

  /** Compares the limbs from {@code at} on, which are one more than the bound has. */
  private static boolean isBelow(long[] value, int at, long[] bound) {
    int top = bound.length - 1;
    while (top > 0 && value[at + top] == bound[top]) {
      top--;
    }
    return value[at + bound.length] == 0 && Long.compareUnsigned(value[at + top], bound[top]) < 0;
  }

  private static void subtract(long[] value, int at, long[] amount) {
    long noBorrow = 1;
    for (int i = 0; i < amount.length; i++) {
      long difference = value[at + i] + ~amount[i] + noBorrow;
      noBorrow = carryOf(value[at + i], ~amount[i], difference);
      value[at + i] = difference;
    }
    value[at + amount.length] += noBorrow - 1;
  }

  private long[] limbs(@Oop long magnitude, int ints) {
    long end =
        Ranges.checked(model, magnitude, BasicType.INT, 0, ints) + (long) ints * Integer.BYTES;
    long[] limbs = new long[(ints + 1) / 2];
    for (int i = 0; i < ints / 2; i++) {
      limbs[i] = Long.rotateLeft(UNSAFE.getLong(end - (i + 1L) * Long.BYTES), Integer.SIZE);
    }
    if (ints % 2 != 0) {
      limbs[ints / 2] = Integer.toUnsignedLong(UNSAFE.getInt(end - (long) ints * Integer.BYTES));
    }
    return limbs;
  }

  private @Oop long store(long[] limbs, int from, @Oop long magnitude, int ints) {
    long end =
        Ranges.checked(model, magnitude, BasicType.INT, 0, ints) + (long) ints * Integer.BYTES;
    for (int i = 0; i < ints / 2; i++) {
      UNSAFE.putLong(end - (i + 1L) * Long.BYTES, Long.rotateLeft(limbs[from + i], Integer.SIZE));
    }
    if (ints % 2 != 0) {
      UNSAFE.putInt(end - (long) ints * Integer.BYTES, (int) limbs[from + ints / 2]);
    }
    return magnitude;
  }
}
