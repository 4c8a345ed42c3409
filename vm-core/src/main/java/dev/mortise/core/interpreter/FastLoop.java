package dev.mortise.core.interpreter;

import static dev.mortise.heap.memory.Memory.UNSAFE;
import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Float.floatToRawIntBits;

import dev.mortise.core.code.Op;
import dev.mortise.core.code.Word;
import dev.mortise.core.thread.Frame;
import dev.mortise.heap.oop.Layout;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oops;
import jdk.internal.misc.Unsafe;

/**
 * The interpreter's inner loop: the common case of each instruction that needs only its frame and
 * the heap. At anything else it stops, and the {@link Interpreter} takes that one instruction.
 *
 * <p>It is one long method, shaped for the host's JIT. It has little state and makes no call that
 * is not inlined, since the host would otherwise keep that state in memory. It stays under 8,000
 * bytes of bytecode, beyond which the host compiles nothing. Each case loads its own operands,
 * since whatever two cases compute alike is hoisted above the switch and paid for by all. Registers
 * are written whole, so that a wide load never waits for a narrower store.
 */
final class FastLoop {
  // Where the operands lie in a little-endian word.
  private static final int A = Word.A_SHIFT / Byte.SIZE;
  private static final int B = Word.B_SHIFT / Byte.SIZE;
  private static final int C = Word.C_SHIFT / Byte.SIZE;
  private static final int ARRAY_BASE = Word.ARRAY_BASE_SHIFT / Byte.SIZE;

  private static final long WORDS = Unsafe.ARRAY_LONG_BASE_OFFSET;
  private static final long NONE = 0;

  private FastLoop() {}

  static int pcOf(long stop) {
    return (int) stop;
  }

  static int backEdgesLeft(long stop) {
    return (int) (stop >>> Integer.SIZE);
  }

  /**
   * Returns a "stop": the instruction that it has not done, and how many more back edges it was
   * allowed. With none left it stops at the next, so that its caller can poll or compile.
   */
  @SuppressWarnings("NarrowCalculation") // Guest int arithmetic is meant to wrap.
  static long run(
      Semantics semantics, ObjectModel model, long[] words, long fp, int start, int allowed) {
    Unsafe u = UNSAFE;
    Layout layout = model.layout();
    long backEdges = allowed;
    long at = offsetOf(start);
    loop:
    while (true) {
      switch (u.getByte(words, at) & 0xFF) {
        case Op.MOVE, Op.I2L -> u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)));
        case Op.CONST -> u.putLong(a(words, at, fp), u.getLong(words, at) >> Word.B_SHIFT);
        case Op.CONST_WIDE -> {
          u.putLong(a(words, at, fp), u.getLong(words, at + Long.BYTES));
          at += Long.BYTES;
        }
        case Op.IADD ->
            u.putLong(
                a(words, at, fp), (long) (u.getInt(b(words, at, fp)) + u.getInt(c(words, at, fp))));
        case Op.ISUB ->
            u.putLong(
                a(words, at, fp), (long) (u.getInt(b(words, at, fp)) - u.getInt(c(words, at, fp))));
        case Op.IMUL ->
            u.putLong(
                a(words, at, fp), (long) (u.getInt(b(words, at, fp)) * u.getInt(c(words, at, fp))));
        case Op.IDIV -> {
          if (u.getLong(c(words, at, fp)) == 0) {
            break loop;
          }
          u.putLong(a(words, at, fp), u.getInt(b(words, at, fp)) / u.getInt(c(words, at, fp)));
        }
        case Op.IREM -> {
          if (u.getLong(c(words, at, fp)) == 0) {
            break loop;
          }
          u.putLong(a(words, at, fp), u.getInt(b(words, at, fp)) % u.getInt(c(words, at, fp)));
        }
        case Op.ISHL ->
            u.putLong(
                a(words, at, fp),
                (long) (u.getInt(b(words, at, fp)) << u.getInt(c(words, at, fp))));
        case Op.ISHR ->
            u.putLong(a(words, at, fp), u.getInt(b(words, at, fp)) >> u.getInt(c(words, at, fp)));
        case Op.IUSHR ->
            u.putLong(a(words, at, fp), u.getInt(b(words, at, fp)) >>> u.getInt(c(words, at, fp)));
        case Op.LADD ->
            u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) + u.getLong(c(words, at, fp)));
        case Op.LSUB ->
            u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) - u.getLong(c(words, at, fp)));
        case Op.LMUL ->
            u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) * u.getLong(c(words, at, fp)));
        case Op.LDIV -> {
          if (u.getLong(c(words, at, fp)) == 0) {
            break loop;
          }
          u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) / u.getLong(c(words, at, fp)));
        }
        case Op.LREM -> {
          if (u.getLong(c(words, at, fp)) == 0) {
            break loop;
          }
          u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) % u.getLong(c(words, at, fp)));
        }
        case Op.LSHL ->
            u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) << u.getInt(c(words, at, fp)));
        case Op.LSHR ->
            u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) >> u.getInt(c(words, at, fp)));
        case Op.LUSHR ->
            u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) >>> u.getInt(c(words, at, fp)));
        case Op.AND ->
            u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) & u.getLong(c(words, at, fp)));
        case Op.OR ->
            u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) | u.getLong(c(words, at, fp)));
        case Op.XOR ->
            u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) ^ u.getLong(c(words, at, fp)));
        case Op.FADD ->
            u.putLong(
                a(words, at, fp),
                floatToRawIntBits(u.getFloat(b(words, at, fp)) + u.getFloat(c(words, at, fp))));
        case Op.FSUB ->
            u.putLong(
                a(words, at, fp),
                floatToRawIntBits(u.getFloat(b(words, at, fp)) - u.getFloat(c(words, at, fp))));
        case Op.FMUL ->
            u.putLong(
                a(words, at, fp),
                floatToRawIntBits(u.getFloat(b(words, at, fp)) * u.getFloat(c(words, at, fp))));
        case Op.FDIV ->
            u.putLong(
                a(words, at, fp),
                floatToRawIntBits(u.getFloat(b(words, at, fp)) / u.getFloat(c(words, at, fp))));
        case Op.DADD ->
            u.putDouble(
                a(words, at, fp), u.getDouble(b(words, at, fp)) + u.getDouble(c(words, at, fp)));
        case Op.DSUB ->
            u.putDouble(
                a(words, at, fp), u.getDouble(b(words, at, fp)) - u.getDouble(c(words, at, fp)));
        case Op.DMUL ->
            u.putDouble(
                a(words, at, fp), u.getDouble(b(words, at, fp)) * u.getDouble(c(words, at, fp)));
        case Op.DDIV ->
            u.putDouble(
                a(words, at, fp), u.getDouble(b(words, at, fp)) / u.getDouble(c(words, at, fp)));
        case Op.LCMP ->
            u.putLong(
                a(words, at, fp),
                Long.compare(u.getLong(b(words, at, fp)), u.getLong(c(words, at, fp))));
        case Op.FCMPL ->
            u.putLong(
                a(words, at, fp),
                Semantics.compare(u.getFloat(b(words, at, fp)), u.getFloat(c(words, at, fp)), -1));
        case Op.FCMPG ->
            u.putLong(
                a(words, at, fp),
                Semantics.compare(u.getFloat(b(words, at, fp)), u.getFloat(c(words, at, fp)), 1));
        case Op.DCMPL ->
            u.putLong(
                a(words, at, fp),
                Semantics.compare(
                    u.getDouble(b(words, at, fp)), u.getDouble(c(words, at, fp)), -1));
        case Op.DCMPG ->
            u.putLong(
                a(words, at, fp),
                Semantics.compare(u.getDouble(b(words, at, fp)), u.getDouble(c(words, at, fp)), 1));
        case Op.IADD_K ->
            u.putLong(a(words, at, fp), (long) (u.getInt(b(words, at, fp)) + immediate(words, at)));
        case Op.IMUL_K ->
            u.putLong(a(words, at, fp), (long) (u.getInt(b(words, at, fp)) * immediate(words, at)));
        case Op.IDIV_K ->
            u.putLong(a(words, at, fp), u.getInt(b(words, at, fp)) / immediate(words, at));
        case Op.IREM_K ->
            u.putLong(a(words, at, fp), u.getInt(b(words, at, fp)) % immediate(words, at));
        case Op.ISHL_K ->
            u.putLong(
                a(words, at, fp), (long) (u.getInt(b(words, at, fp)) << immediate(words, at)));
        case Op.ISHR_K ->
            u.putLong(a(words, at, fp), u.getInt(b(words, at, fp)) >> immediate(words, at));
        case Op.IUSHR_K ->
            u.putLong(a(words, at, fp), u.getInt(b(words, at, fp)) >>> immediate(words, at));
        case Op.LADD_K ->
            u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) + immediate(words, at));
        case Op.LSHL_K ->
            u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) << immediate(words, at));
        case Op.LSHR_K ->
            u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) >> immediate(words, at));
        case Op.LUSHR_K ->
            u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) >>> immediate(words, at));
        case Op.AND_K ->
            u.putLong(a(words, at, fp), u.getLong(b(words, at, fp)) & immediate(words, at));
        case Op.INEG -> u.putLong(a(words, at, fp), -u.getInt(b(words, at, fp)));
        case Op.LNEG -> u.putLong(a(words, at, fp), -u.getLong(b(words, at, fp)));
        case Op.FNEG ->
            u.putLong(a(words, at, fp), floatToRawIntBits(-u.getFloat(b(words, at, fp))));
        case Op.DNEG -> u.putDouble(a(words, at, fp), -u.getDouble(b(words, at, fp)));
        case Op.I2F, Op.L2F ->
            u.putLong(a(words, at, fp), floatToRawIntBits((float) u.getLong(b(words, at, fp))));
        case Op.I2D, Op.L2D -> u.putDouble(a(words, at, fp), (double) u.getLong(b(words, at, fp)));
        case Op.L2I -> u.putLong(a(words, at, fp), u.getInt(b(words, at, fp)));
        case Op.F2I -> u.putLong(a(words, at, fp), (int) u.getFloat(b(words, at, fp)));
        case Op.F2L -> u.putLong(a(words, at, fp), (long) u.getFloat(b(words, at, fp)));
        case Op.F2D ->
            u.putLong(a(words, at, fp), doubleToRawLongBits(u.getFloat(b(words, at, fp))));
        case Op.D2I -> u.putLong(a(words, at, fp), (int) u.getDouble(b(words, at, fp)));
        case Op.D2L -> u.putLong(a(words, at, fp), (long) u.getDouble(b(words, at, fp)));
        case Op.D2F ->
            u.putLong(a(words, at, fp), floatToRawIntBits((float) u.getDouble(b(words, at, fp))));
        case Op.I2B -> u.putLong(a(words, at, fp), u.getByte(b(words, at, fp)));
        case Op.I2C -> u.putLong(a(words, at, fp), u.getChar(b(words, at, fp)));
        case Op.I2S -> u.putLong(a(words, at, fp), u.getShort(b(words, at, fp)));

        case Op.IF_EQ -> {
          if (u.getLong(a(words, at, fp)) == u.getLong(b(words, at, fp))) {
            at = offsetOf(immediate(words, at));
            continue;
          }
        }
        case Op.IF_NE -> {
          if (u.getLong(a(words, at, fp)) != u.getLong(b(words, at, fp))) {
            at = offsetOf(immediate(words, at));
            continue;
          }
        }
        case Op.IF_LT -> {
          if (u.getLong(a(words, at, fp)) < u.getLong(b(words, at, fp))) {
            at = offsetOf(immediate(words, at));
            continue;
          }
        }
        case Op.IF_GE -> {
          if (u.getLong(a(words, at, fp)) >= u.getLong(b(words, at, fp))) {
            at = offsetOf(immediate(words, at));
            continue;
          }
        }
        case Op.IF_GT -> {
          if (u.getLong(a(words, at, fp)) > u.getLong(b(words, at, fp))) {
            at = offsetOf(immediate(words, at));
            continue;
          }
        }
        case Op.IF_LE -> {
          if (u.getLong(a(words, at, fp)) <= u.getLong(b(words, at, fp))) {
            at = offsetOf(immediate(words, at));
            continue;
          }
        }
        case Op.IF_EQ_K -> {
          if (u.getLong(a(words, at, fp)) == u.getShort(words, at + B)) {
            at = offsetOf(immediate(words, at));
            continue;
          }
        }
        case Op.IF_NE_K -> {
          if (u.getLong(a(words, at, fp)) != u.getShort(words, at + B)) {
            at = offsetOf(immediate(words, at));
            continue;
          }
        }
        case Op.IF_LT_K -> {
          if (u.getLong(a(words, at, fp)) < u.getShort(words, at + B)) {
            at = offsetOf(immediate(words, at));
            continue;
          }
        }
        case Op.IF_GE_K -> {
          if (u.getLong(a(words, at, fp)) >= u.getShort(words, at + B)) {
            at = offsetOf(immediate(words, at));
            continue;
          }
        }
        case Op.IF_GT_K -> {
          if (u.getLong(a(words, at, fp)) > u.getShort(words, at + B)) {
            at = offsetOf(immediate(words, at));
            continue;
          }
        }
        case Op.IF_LE_K -> {
          if (u.getLong(a(words, at, fp)) <= u.getShort(words, at + B)) {
            at = offsetOf(immediate(words, at));
            continue;
          }
        }
        case Op.GOTO -> {
          at = offsetOf(immediate(words, at));
          continue;
        }
        case Op.LOOP -> {
          if (backEdges == 0) {
            break loop;
          }
          backEdges--;
          // Operand a is 0. Were fp plainly invariant, the host would hoist a copy for each use.
          fp = a(words, at, fp);
          at = offsetOf(immediate(words, at));
          continue;
        }

        case Op.LOAD_BYTE -> {
          long element = element(layout, words, at, fp, Byte.BYTES);
          if (element == NONE) {
            break loop;
          }
          u.putLong(a(words, at, fp), u.getByte(element));
        }
        case Op.LOAD_CHAR -> {
          long element = element(layout, words, at, fp, Character.BYTES);
          if (element == NONE) {
            break loop;
          }
          u.putLong(a(words, at, fp), u.getChar(element));
        }
        case Op.LOAD_SHORT -> {
          long element = element(layout, words, at, fp, Short.BYTES);
          if (element == NONE) {
            break loop;
          }
          u.putLong(a(words, at, fp), u.getShort(element));
        }
        case Op.LOAD_32 -> {
          long element = element(layout, words, at, fp, Integer.BYTES);
          if (element == NONE) {
            break loop;
          }
          u.putLong(a(words, at, fp), u.getInt(element));
        }
        case Op.LOAD_64 -> {
          long element = element(layout, words, at, fp, Long.BYTES);
          if (element == NONE) {
            break loop;
          }
          u.putLong(a(words, at, fp), u.getLong(element));
        }
        case Op.LOAD_REF -> {
          long element = element(layout, words, at, fp, layout.referenceBytes());
          if (element == NONE) {
            break loop;
          }
          u.putLong(a(words, at, fp), model.loadSlot(element));
        }
        case Op.STORE_BYTE -> {
          long element = element(layout, words, at, fp, Byte.BYTES);
          if (element == NONE) {
            break loop;
          }
          u.putByte(
              element, semantics.byteFor(u.getLong(b(words, at, fp)), u.getInt(a(words, at, fp))));
        }
        case Op.STORE_16 -> {
          long element = element(layout, words, at, fp, Short.BYTES);
          if (element == NONE) {
            break loop;
          }
          u.putShort(element, u.getShort(a(words, at, fp)));
        }
        case Op.STORE_32 -> {
          long element = element(layout, words, at, fp, Integer.BYTES);
          if (element == NONE) {
            break loop;
          }
          u.putInt(element, u.getInt(a(words, at, fp)));
        }
        case Op.STORE_64 -> {
          long element = element(layout, words, at, fp, Long.BYTES);
          if (element == NONE) {
            break loop;
          }
          u.putLong(element, u.getLong(a(words, at, fp)));
        }
        case Op.STORE_REF -> {
          if (element(layout, words, at, fp, layout.referenceBytes()) == NONE
              || !semantics.isPlainStore(
                  u.getLong(b(words, at, fp)), u.getLong(a(words, at, fp)))) {
            break loop;
          }
          model.putElement(
              u.getLong(b(words, at, fp)), u.getInt(c(words, at, fp)), u.getLong(a(words, at, fp)));
        }

        case Op.ARRAY_LENGTH -> {
          long object = u.getLong(b(words, at, fp));
          if (object == Oops.NULL) {
            break loop;
          }
          u.putLong(a(words, at, fp), model.arrayLength(object));
        }
        case Op.GET_BYTE -> {
          long object = u.getLong(b(words, at, fp));
          if (object == Oops.NULL) {
            break loop;
          }
          u.putLong(a(words, at, fp), u.getByte(layout.body(object) + fieldOffset(words, at)));
        }
        case Op.GET_CHAR -> {
          long object = u.getLong(b(words, at, fp));
          if (object == Oops.NULL) {
            break loop;
          }
          u.putLong(a(words, at, fp), u.getChar(layout.body(object) + fieldOffset(words, at)));
        }
        case Op.GET_SHORT -> {
          long object = u.getLong(b(words, at, fp));
          if (object == Oops.NULL) {
            break loop;
          }
          u.putLong(a(words, at, fp), u.getShort(layout.body(object) + fieldOffset(words, at)));
        }
        case Op.GET_32 -> {
          long object = u.getLong(b(words, at, fp));
          if (object == Oops.NULL) {
            break loop;
          }
          u.putLong(a(words, at, fp), u.getInt(layout.body(object) + fieldOffset(words, at)));
        }
        case Op.GET_64 -> {
          long object = u.getLong(b(words, at, fp));
          if (object == Oops.NULL) {
            break loop;
          }
          u.putLong(a(words, at, fp), u.getLong(layout.body(object) + fieldOffset(words, at)));
        }
        case Op.GET_REF -> {
          long object = u.getLong(b(words, at, fp));
          if (object == Oops.NULL) {
            break loop;
          }
          u.putLong(a(words, at, fp), model.getRef(object, fieldOffset(words, at)));
        }
        case Op.PUT_BOOLEAN -> {
          long object = u.getLong(b(words, at, fp));
          if (object == Oops.NULL) {
            break loop;
          }
          u.putByte(
              layout.body(object) + fieldOffset(words, at),
              (byte) (u.getInt(a(words, at, fp)) & 1));
        }
        case Op.PUT_BYTE -> {
          long object = u.getLong(b(words, at, fp));
          if (object == Oops.NULL) {
            break loop;
          }
          u.putByte(layout.body(object) + fieldOffset(words, at), u.getByte(a(words, at, fp)));
        }
        case Op.PUT_16 -> {
          long object = u.getLong(b(words, at, fp));
          if (object == Oops.NULL) {
            break loop;
          }
          u.putShort(layout.body(object) + fieldOffset(words, at), u.getShort(a(words, at, fp)));
        }
        case Op.PUT_32 -> {
          long object = u.getLong(b(words, at, fp));
          if (object == Oops.NULL) {
            break loop;
          }
          u.putInt(layout.body(object) + fieldOffset(words, at), u.getInt(a(words, at, fp)));
        }
        case Op.PUT_64 -> {
          long object = u.getLong(b(words, at, fp));
          if (object == Oops.NULL) {
            break loop;
          }
          u.putLong(layout.body(object) + fieldOffset(words, at), u.getLong(a(words, at, fp)));
        }
        case Op.PUT_REF -> {
          long object = u.getLong(b(words, at, fp));
          if (object == Oops.NULL) {
            break loop;
          }
          model.putRef(object, fieldOffset(words, at), u.getLong(a(words, at, fp)));
        }
        case Op.OBJECT_INIT -> {
          if (semantics.needsFinalizer(u.getLong(a(words, at, fp)))) {
            break loop;
          }
        }
        default -> {
          break loop;
        }
      }
      at += Long.BYTES;
    }
    return backEdges << Integer.SIZE | (at - WORDS) >>> 3;
  }

  private static long offsetOf(int pc) {
    return WORDS + (long) pc * Long.BYTES;
  }

  private static long a(long[] words, long at, long fp) {
    return fp + (long) UNSAFE.getChar(words, at + A) * Frame.SLOT_BYTES;
  }

  private static long b(long[] words, long at, long fp) {
    return fp + (long) UNSAFE.getChar(words, at + B) * Frame.SLOT_BYTES;
  }

  private static long c(long[] words, long at, long fp) {
    return fp + (long) UNSAFE.getChar(words, at + C) * Frame.SLOT_BYTES;
  }

  private static int immediate(long[] words, long at) {
    return UNSAFE.getInt(words, at + C - 1) >> Byte.SIZE;
  }

  /** The fence pairs with quickening, which changes the offset together with the operation. */
  private static int fieldOffset(long[] words, long at) {
    UNSAFE.loadFence();
    return immediate(words, at);
  }

  /** The address of an element, or NONE if there is no such element. */
  private static long element(Layout layout, long[] words, long at, long fp, long elementBytes) {
    long array = UNSAFE.getLong(b(words, at, fp));
    long index = Integer.toUnsignedLong(UNSAFE.getInt(c(words, at, fp)));
    long body = layout.body(array);
    return array == Oops.NULL || index >= UNSAFE.getInt(null, body + layout.headerBytes())
        ? NONE
        : body + UNSAFE.getByte(words, at + ARRAY_BASE) + elementBytes * index;
  }
}
