package dev.mortise.core.natives.intrinsic;

import static dev.mortise.core.natives.intrinsic.ArrayIntrinsics.EVEN_BYTES;
import static dev.mortise.core.natives.intrinsic.ArrayIntrinsics.EVEN_CHARS;
import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;

/** The inner loops of strings, a machine word at a time. Words are little-endian. */
public final class StringIntrinsics {
  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
  private static final long BYTE_SIGNS = EACH_BYTE << 7;
  private static final long EACH_CHAR = 0x0001_0001_0001_0001L;

  private static final int CHARS_PER_WORD = 4;

  private StringIntrinsics() {}

  /** Copies chars to bytes until one has a bit outside the mask; returns how many it copied. */
  private static int narrow(
      ObjectModel model, @Oop long chars, int from, @Oop long bytes, int to, int count, int mask) {
    long source = Ranges.checked(model, chars, BasicType.CHAR, from, count);
    long target = Ranges.checked(model, bytes, BasicType.BYTE, to, count);
    long done = 0;
    for (; count - done >= CHARS_PER_WORD; done += CHARS_PER_WORD) {
      long four = UNSAFE.getLong(source + 2 * done);
      if ((four & ~(EACH_CHAR * mask)) != 0) {
        break;
      }
      long pairs = (four | four >>> Byte.SIZE) & EVEN_CHARS;
      UNSAFE.putInt(target + done, (int) (pairs | pairs >>> Character.SIZE));
    }
    for (; done < count && UNSAFE.getChar(source + 2 * done) <= mask; done++) {
      UNSAFE.putByte(target + done, UNSAFE.getByte(source + 2 * done));
    }
    return (int) done;
  }

  /** For StringLatin1. */
  public record Latin1(ObjectModel model) {
    public Latin1(Vm vm) {
      this(vm.model());
    }

    @Native(value = "equals", leaf = true, intrinsic = true)
    public boolean sameBytes(@Oop long left, @Oop long right) {
      int length = model.arrayLength(left);
      return length == model.arrayLength(right)
          && ArrayIntrinsics.firstDifference(
                  model.elementAddress(left, BasicType.BYTE, 0),
                  model.elementAddress(right, BasicType.BYTE, 0),
                  length)
              == length;
    }

    /** Latin-1 bytes to chars. */
    @Native(value = "inflate([BI[CII)V", leaf = true, intrinsic = true)
    public void inflate(@Oop long bytes, int from, @Oop long chars, int to, int count) {
      long source = Ranges.checked(model, bytes, BasicType.BYTE, from, count);
      long target = Ranges.checked(model, chars, BasicType.CHAR, to, count);
      long done = 0;
      for (; count - done >= CHARS_PER_WORD; done += CHARS_PER_WORD) {
        long four = Integer.toUnsignedLong(UNSAFE.getInt(source + done));
        long pairs = (four | four << Character.SIZE) & EVEN_CHARS;
        UNSAFE.putLong(target + 2 * done, (pairs | pairs << Byte.SIZE) & EVEN_BYTES);
      }
      for (; done < count; done++) {
        UNSAFE.putChar(target + 2 * done, (char) (UNSAFE.getByte(source + done) & 0xFF));
      }
    }

    @Native(leaf = true, intrinsic = true)
    public int indexOfChar(@Oop long bytes, int wanted, int from, int end) {
      long base = Ranges.checked(model, bytes, BasicType.BYTE, from, end - from) - from;
      int at = from;
      for (; end - at >= Long.BYTES; at += Long.BYTES) {
        long differences = UNSAFE.getLong(base + at) ^ (EACH_BYTE * (wanted & 0xFF));
        // The borrow marks the lowest byte that is zero, and none below it.
        long zeros = (differences - EACH_BYTE) & ~differences & BYTE_SIGNS;
        if (zeros != 0) {
          return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
        }
      }
      while (at < end && UNSAFE.getByte(base + at) != (byte) wanted) {
        at++;
      }
      return at < end ? at : -1;
    }

    /** The wanted text is not empty. */
    @Native(value = "indexOf([BI[BII)I", leaf = true, intrinsic = true)
    public int indexOfText(@Oop long bytes, int length, @Oop long wanted, int count, int from) {
      long text = Ranges.checked(model, bytes, BasicType.BYTE, 0, length);
      long pattern = Ranges.checked(model, wanted, BasicType.BYTE, 0, Math.max(1, count));
      int end = length - count + 1;
      for (int at = from; at < end; at++) {
        at = indexOfChar(bytes, UNSAFE.getByte(pattern), at, end);
        if (at < 0 || ArrayIntrinsics.firstDifference(text + at, pattern, count) == count) {
          return at;
        }
      }
      return -1;
    }
  }

  /** For StringUTF16. */
  public record Utf16(ObjectModel model) {
    public Utf16(Vm vm) {
      this(vm.model());
    }

    @Native(value = "compress([CI[BII)I", leaf = true, intrinsic = true)
    public int compress(@Oop long chars, int from, @Oop long bytes, int to, int count) {
      return narrow(model, chars, from, bytes, to, count, 0xFF);
    }
  }

  /** For StringCoding. */
  public record Coding(ObjectModel model) {
    public Coding(Vm vm) {
      this(vm.model());
    }

    @Native(leaf = true, intrinsic = true)
    public int countPositives(@Oop long bytes, int from, int count) {
      long start = Ranges.checked(model, bytes, BasicType.BYTE, from, count);
      int done = 0;
      while (count - done >= Long.BYTES && (UNSAFE.getLong(start + done) & BYTE_SIGNS) == 0) {
        done += Long.BYTES;
      }
      while (done < count && UNSAFE.getByte(start + done) >= 0) {
        done++;
      }
      return Math.min(done, count);
    }

    @Native(leaf = true, intrinsic = true)
    public int implEncodeAsciiArray(@Oop long chars, int from, @Oop long bytes, int to, int count) {
      return narrow(model, chars, from, bytes, to, count, 0x7F);
    }
  }
}
