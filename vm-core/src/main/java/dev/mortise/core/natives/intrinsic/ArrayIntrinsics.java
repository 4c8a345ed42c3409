package dev.mortise.core.natives.intrinsic;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;

/** Comparing, hashing and filling arrays. */
public record ArrayIntrinsics(ObjectModel model) {
  static final long EVEN_BYTES = 0x00FF_00FF_00FF_00FFL;
  static final long EVEN_CHARS = 0x0000_FFFF_0000_FFFFL;

  private static final int P1 = 31;
  private static final int P2 = P1 * P1;
  private static final int P3 = P2 * P1;
  private static final int P4 = P3 * P1;
  private static final int P8 = (int) ((long) P4 * P4);

  public ArrayIntrinsics(Vm vm) {
    this(vm.model());
  }

  /** The offset of the first byte that differs, or else the length. */
  static long firstDifference(long left, long right, long bytes) {
    long done = 0;
    for (; bytes - done >= Long.BYTES; done += Long.BYTES) {
      long difference = UNSAFE.getLong(left + done) ^ UNSAFE.getLong(right + done);
      if (difference != 0) {
        return done + Long.numberOfTrailingZeros(difference) / Byte.SIZE;
      }
    }
    while (done < bytes && UNSAFE.getByte(left + done) == UNSAFE.getByte(right + done)) {
      done++;
    }
    return done;
  }

  /** The index of a mismatch, or the complement of the number of elements left to check: none. */
  @Native(leaf = true, intrinsic = true)
  public int vectorizedMismatch(
      @Oop long left,
      long leftOffset,
      @Oop long right,
      long rightOffset,
      int length,
      int log2Scale) {
    long index =
        firstDifference(
                model.address(left, leftOffset),
                model.address(right, rightOffset),
                (long) length << log2Scale)
            >> log2Scale;
    return index < length ? (int) index : ~0;
  }

  /** The hash of a Latin-1 string. Eight bytes are summed in pairs, side by side in one word. */
  @Native(leaf = true, intrinsic = true)
  public int unsignedHashCode(int initial, @Oop long bytes, int from, int count) {
    long at = Ranges.checked(model, bytes, BasicType.BYTE, from, count);
    long end = at + count;
    int hash = initial;
    for (; end - at >= Long.BYTES; at += Long.BYTES) {
      long eight = UNSAFE.getLong(at);
      long pairs = P1 * (eight & EVEN_BYTES) + ((eight >>> Byte.SIZE) & EVEN_BYTES);
      long fours = P2 * (pairs & EVEN_CHARS) + ((pairs >>> Character.SIZE) & EVEN_CHARS);
      hash = P8 * hash + (P4 * (int) fours + (int) (fours >>> Integer.SIZE));
    }
    for (; at < end; at++) {
      hash = P1 * hash + (UNSAFE.getByte(at) & 0xFF);
    }
    return hash;
  }

  /** Four elements to each dependent multiplication. */
  @Native(value = "hashCode(I[III)I", leaf = true, intrinsic = true)
  public int hashOfInts(int initial, @Oop long ints, int from, int count) {
    long at = Ranges.checked(model, ints, BasicType.INT, from, count);
    long end = at + (long) count * Integer.BYTES;
    int hash = initial;
    for (; end - at >= 4 * Integer.BYTES; at += 4 * Integer.BYTES) {
      hash =
          P4 * hash
              + (P3 * UNSAFE.getInt(at)
                  + P2 * UNSAFE.getInt(at + Integer.BYTES)
                  + P1 * UNSAFE.getInt(at + 2 * Integer.BYTES)
                  + UNSAFE.getInt(at + 3 * Integer.BYTES));
    }
    for (; at < end; at += Integer.BYTES) {
      hash = P1 * hash + UNSAFE.getInt(at);
    }
    return hash;
  }

  /** For Arrays. */
  public record Fill(ObjectModel model) {
    public Fill(Vm vm) {
      this(vm.model());
    }

    @Native(leaf = true, intrinsic = true)
    public void fill(@Oop long array, byte value) {
      int length = model.arrayLength(GuestObjects.nonNull(array));
      UNSAFE.setMemory(model.elementAddress(array, BasicType.BYTE, 0), length, value);
    }

    @Native(leaf = true, intrinsic = true)
    public void fill(@Oop long array, boolean value) {
      fill(array, (byte) (value ? 1 : 0));
    }
  }
}
