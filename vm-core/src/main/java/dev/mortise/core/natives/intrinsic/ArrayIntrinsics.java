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
  private static final int P1 = 31;
  private static final int P2 = P1 * P1;
  private static final int P3 = P2 * P1;
  private static final int P4 = P3 * P1;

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

  /** The hash of a Latin-1 string, four bytes to each dependent multiplication. */
  @Native(leaf = true, intrinsic = true)
  public int unsignedHashCode(int initial, @Oop long bytes, int from, int count) {
    long at = Ranges.checked(model, bytes, BasicType.BYTE, from, count);
    long end = at + count;
    int hash = initial;
    for (; end - at >= Integer.BYTES; at += Integer.BYTES) {
      int four = UNSAFE.getInt(at);
      hash =
          P4 * hash
              + (P3 * (four & 0xFF)
                  + P2 * ((four >>> 8) & 0xFF)
                  + P1 * ((four >>> 16) & 0xFF)
                  + (four >>> 24));
    }
    for (; at < end; at++) {
      hash = P1 * hash + (UNSAFE.getByte(at) & 0xFF);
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
