package dev.mortise.core.interpreter;

import static dev.mortise.heap.memory.Memory.UNSAFE;
import dev.mortise.heap.gc.Allocator;
import dev.mortise.core.code.CallLink;
import dev.mortise.core.code.ConstantLink;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.FrameShapes;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.core.code.Link;
import dev.mortise.core.meta.Method;
import org.jspecify.annotations.Nullable;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oops;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.code.SwitchTable;
import dev.mortise.core.code.TypeLink;
import jdk.internal.misc.Unsafe;
import dev.mortise.core.code.Word;
import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Float.floatToRawIntBits;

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
  /** It stops at a back edge after so many, so that its caller can count them and poll. */
  private static final int BACK_EDGES = 200;

  // Where the operands lie in a little-endian word.
  private static final int A = Word.A_SHIFT / Byte.SIZE;
  private static final int B = Word.B_SHIFT / Byte.SIZE;
  private static final int C = Word.C_SHIFT / Byte.SIZE;
  private static final int ARRAY_BASE = Word.ARRAY_BASE_SHIFT / Byte.SIZE;

  /** The frame is addressed in slots: given fp plus an offset, the host copies fp for each use. */
  private static final int SLOT_SHIFT = 3;

  private static final long WORDS = Unsafe.ARRAY_LONG_BASE_OFFSET;
  private static final long NONE = 0;

  private FastLoop() {}

  static int pcOf(long stop) { return (int) stop; }

  static int backEdgesOf(long stop) { return (int) (stop >>> Integer.SIZE); }

  /** Returns a "stop": the instruction that it has not done, and how many back edges it has taken. */
  @SuppressWarnings("NarrowCalculation") // Guest int arithmetic is meant to wrap.
  static long run(Semantics semantics, ObjectModel model, long[] words, long fp, int start) {
    Unsafe u = UNSAFE;
    long backEdges = 0;
    long frame = fp >>> SLOT_SHIFT;
    long at = offsetOf(start);
    // The bound is never reached, but spares the loop the host's safepoint poll.
    loop:
    for (int executed = 0; executed < Integer.MAX_VALUE; executed++) {
            switch (u.getByte(words, at) & 0xFF) {
case Op.MOVE, Op.I2L -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)));
case Op.CONST -> u.putLong(a(words, at, frame), u.getLong(words, at) >> Word.B_SHIFT);
case Op.CONST_WIDE -> { u.putLong(a(words, at, frame), u.getLong(words, at + Long.BYTES)); at += Long.BYTES; }
case Op.IADD -> u.putLong(a(words, at, frame), (long) (u.getInt(b(words, at, frame)) + u.getInt(c(words, at, frame))));
case Op.ISUB -> u.putLong(a(words, at, frame), (long) (u.getInt(b(words, at, frame)) - u.getInt(c(words, at, frame))));
case Op.IMUL -> u.putLong(a(words, at, frame), (long) (u.getInt(b(words, at, frame)) * u.getInt(c(words, at, frame))));
case Op.IDIV -> { if (u.getLong(c(words, at, frame)) == 0) { break loop; } u.putLong(a(words, at, frame), u.getInt(b(words, at, frame)) / u.getInt(c(words, at, frame))); }
case Op.IREM -> { if (u.getLong(c(words, at, frame)) == 0) { break loop; } u.putLong(a(words, at, frame), u.getInt(b(words, at, frame)) % u.getInt(c(words, at, frame))); }
case Op.ISHL -> u.putLong(a(words, at, frame), (long) (u.getInt(b(words, at, frame)) << u.getInt(c(words, at, frame))));
case Op.ISHR -> u.putLong(a(words, at, frame), u.getInt(b(words, at, frame)) >> u.getInt(c(words, at, frame)));
case Op.IUSHR -> u.putLong(a(words, at, frame), u.getInt(b(words, at, frame)) >>> u.getInt(c(words, at, frame)));
case Op.LADD -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) + u.getLong(c(words, at, frame)));
case Op.LSUB -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) - u.getLong(c(words, at, frame)));
case Op.LMUL -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) * u.getLong(c(words, at, frame)));
case Op.LDIV -> { if (u.getLong(c(words, at, frame)) == 0) { break loop; } u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) / u.getLong(c(words, at, frame))); }
case Op.LREM -> { if (u.getLong(c(words, at, frame)) == 0) { break loop; } u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) % u.getLong(c(words, at, frame))); }
case Op.LSHL -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) << u.getInt(c(words, at, frame)));
case Op.LSHR -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) >> u.getInt(c(words, at, frame)));
case Op.LUSHR -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) >>> u.getInt(c(words, at, frame)));
case Op.AND -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) & u.getLong(c(words, at, frame)));
case Op.OR -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) | u.getLong(c(words, at, frame)));
case Op.XOR -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) ^ u.getLong(c(words, at, frame)));
case Op.FADD -> u.putLong(a(words, at, frame), floatToRawIntBits(u.getFloat(b(words, at, frame)) + u.getFloat(c(words, at, frame))));
case Op.FSUB -> u.putLong(a(words, at, frame), floatToRawIntBits(u.getFloat(b(words, at, frame)) - u.getFloat(c(words, at, frame))));
case Op.FMUL -> u.putLong(a(words, at, frame), floatToRawIntBits(u.getFloat(b(words, at, frame)) * u.getFloat(c(words, at, frame))));
case Op.FDIV -> u.putLong(a(words, at, frame), floatToRawIntBits(u.getFloat(b(words, at, frame)) / u.getFloat(c(words, at, frame))));
case Op.DADD -> u.putDouble(a(words, at, frame), u.getDouble(b(words, at, frame)) + u.getDouble(c(words, at, frame)));
case Op.DSUB -> u.putDouble(a(words, at, frame), u.getDouble(b(words, at, frame)) - u.getDouble(c(words, at, frame)));
case Op.DMUL -> u.putDouble(a(words, at, frame), u.getDouble(b(words, at, frame)) * u.getDouble(c(words, at, frame)));
case Op.DDIV -> u.putDouble(a(words, at, frame), u.getDouble(b(words, at, frame)) / u.getDouble(c(words, at, frame)));
case Op.LCMP -> u.putLong(a(words, at, frame), Long.compare(u.getLong(b(words, at, frame)), u.getLong(c(words, at, frame))));
case Op.FCMPL -> u.putLong(a(words, at, frame), Semantics.compare(u.getFloat(b(words, at, frame)), u.getFloat(c(words, at, frame)), -1));
case Op.FCMPG -> u.putLong(a(words, at, frame), Semantics.compare(u.getFloat(b(words, at, frame)), u.getFloat(c(words, at, frame)), 1));
case Op.DCMPL -> u.putLong(a(words, at, frame), Semantics.compare(u.getDouble(b(words, at, frame)), u.getDouble(c(words, at, frame)), -1));
case Op.DCMPG -> u.putLong(a(words, at, frame), Semantics.compare(u.getDouble(b(words, at, frame)), u.getDouble(c(words, at, frame)), 1));
case Op.IADD_K -> u.putLong(a(words, at, frame), (long) (u.getInt(b(words, at, frame)) + immediate(words, at)));
case Op.IMUL_K -> u.putLong(a(words, at, frame), (long) (u.getInt(b(words, at, frame)) * immediate(words, at)));
case Op.IDIV_K -> u.putLong(a(words, at, frame), u.getInt(b(words, at, frame)) / immediate(words, at));
case Op.IREM_K -> u.putLong(a(words, at, frame), u.getInt(b(words, at, frame)) % immediate(words, at));
case Op.ISHL_K -> u.putLong(a(words, at, frame), (long) (u.getInt(b(words, at, frame)) << immediate(words, at)));
case Op.ISHR_K -> u.putLong(a(words, at, frame), u.getInt(b(words, at, frame)) >> immediate(words, at));
case Op.IUSHR_K -> u.putLong(a(words, at, frame), u.getInt(b(words, at, frame)) >>> immediate(words, at));
case Op.LADD_K -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) + immediate(words, at));
case Op.LSHL_K -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) << immediate(words, at));
case Op.LSHR_K -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) >> immediate(words, at));
case Op.LUSHR_K -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) >>> immediate(words, at));
case Op.AND_K -> u.putLong(a(words, at, frame), u.getLong(b(words, at, frame)) & immediate(words, at));
case Op.INEG -> u.putLong(a(words, at, frame), -u.getInt(b(words, at, frame)));
case Op.LNEG -> u.putLong(a(words, at, frame), -u.getLong(b(words, at, frame)));
case Op.FNEG -> u.putLong(a(words, at, frame), floatToRawIntBits(-u.getFloat(b(words, at, frame))));
case Op.DNEG -> u.putDouble(a(words, at, frame), -u.getDouble(b(words, at, frame)));
case Op.I2F, Op.L2F -> u.putLong(a(words, at, frame), floatToRawIntBits((float) u.getLong(b(words, at, frame))));
case Op.I2D, Op.L2D -> u.putDouble(a(words, at, frame), (double) u.getLong(b(words, at, frame)));
case Op.L2I -> u.putLong(a(words, at, frame), u.getInt(b(words, at, frame)));
case Op.F2I -> u.putLong(a(words, at, frame), (int) u.getFloat(b(words, at, frame)));
case Op.F2L -> u.putLong(a(words, at, frame), (long) u.getFloat(b(words, at, frame)));
case Op.F2D -> u.putLong(a(words, at, frame), doubleToRawLongBits(u.getFloat(b(words, at, frame))));
case Op.D2I -> u.putLong(a(words, at, frame), (int) u.getDouble(b(words, at, frame)));
case Op.D2L -> u.putLong(a(words, at, frame), (long) u.getDouble(b(words, at, frame)));
case Op.D2F -> u.putLong(a(words, at, frame), floatToRawIntBits((float) u.getDouble(b(words, at, frame))));
case Op.I2B -> u.putLong(a(words, at, frame), u.getByte(b(words, at, frame)));
case Op.I2C -> u.putLong(a(words, at, frame), u.getChar(b(words, at, frame)));
case Op.I2S -> u.putLong(a(words, at, frame), u.getShort(b(words, at, frame)));

case Op.IF_EQ -> { if (u.getLong(a(words, at, frame)) == u.getLong(b(words, at, frame))) { at = offsetOf(immediate(words, at)); continue; } }
case Op.IF_NE -> { if (u.getLong(a(words, at, frame)) != u.getLong(b(words, at, frame))) { at = offsetOf(immediate(words, at)); continue; } }
case Op.IF_LT -> { if (u.getLong(a(words, at, frame)) < u.getLong(b(words, at, frame))) { at = offsetOf(immediate(words, at)); continue; } }
case Op.IF_GE -> { if (u.getLong(a(words, at, frame)) >= u.getLong(b(words, at, frame))) { at = offsetOf(immediate(words, at)); continue; } }
case Op.IF_GT -> { if (u.getLong(a(words, at, frame)) > u.getLong(b(words, at, frame))) { at = offsetOf(immediate(words, at)); continue; } }
case Op.IF_LE -> { if (u.getLong(a(words, at, frame)) <= u.getLong(b(words, at, frame))) { at = offsetOf(immediate(words, at)); continue; } }
case Op.IF_EQ_K -> { if (u.getLong(a(words, at, frame)) == u.getShort(words, at + B)) { at = offsetOf(immediate(words, at)); continue; } }
case Op.IF_NE_K -> { if (u.getLong(a(words, at, frame)) != u.getShort(words, at + B)) { at = offsetOf(immediate(words, at)); continue; } }
case Op.IF_LT_K -> { if (u.getLong(a(words, at, frame)) < u.getShort(words, at + B)) { at = offsetOf(immediate(words, at)); continue; } }
case Op.IF_GE_K -> { if (u.getLong(a(words, at, frame)) >= u.getShort(words, at + B)) { at = offsetOf(immediate(words, at)); continue; } }
case Op.IF_GT_K -> { if (u.getLong(a(words, at, frame)) > u.getShort(words, at + B)) { at = offsetOf(immediate(words, at)); continue; } }
case Op.IF_LE_K -> { if (u.getLong(a(words, at, frame)) <= u.getShort(words, at + B)) { at = offsetOf(immediate(words, at)); continue; } }
        case Op.GOTO -> { at = offsetOf(immediate(words, at)); continue; }
        case Op.LOOP -> {
          if (backEdges == BACK_EDGES) {
break loop;
}
backEdges++;
at = offsetOf(immediate(words, at)); continue;
        }

case Op.LOAD_BYTE -> { long element = element(model, words, at, frame, Byte.BYTES); if (element == NONE) { break loop; } u.putLong(a(words, at, frame), u.getByte(element)); }
case Op.LOAD_CHAR -> { long element = element(model, words, at, frame, Character.BYTES); if (element == NONE) { break loop; } u.putLong(a(words, at, frame), u.getChar(element)); }
case Op.LOAD_SHORT -> { long element = element(model, words, at, frame, Short.BYTES); if (element == NONE) { break loop; } u.putLong(a(words, at, frame), u.getShort(element)); }
case Op.LOAD_32 -> { long element = element(model, words, at, frame, Integer.BYTES); if (element == NONE) { break loop; } u.putLong(a(words, at, frame), u.getInt(element)); }
case Op.LOAD_64 -> { long element = element(model, words, at, frame, Long.BYTES); if (element == NONE) { break loop; } u.putLong(a(words, at, frame), u.getLong(element)); }
case Op.LOAD_REF -> { long element = element(model, words, at, frame, model.referenceBytes()); if (element == NONE) { break loop; } u.putLong(a(words, at, frame), model.loadSlot(element)); }
case Op.STORE_BYTE -> { long element = element(model, words, at, frame, Byte.BYTES); if (element == NONE) { break loop; } u.putByte(element, semantics.byteFor(u.getLong(b(words, at, frame)), u.getInt(a(words, at, frame)))); }
case Op.STORE_16 -> { long element = element(model, words, at, frame, Short.BYTES); if (element == NONE) { break loop; } u.putShort(element, u.getShort(a(words, at, frame))); }
case Op.STORE_32 -> { long element = element(model, words, at, frame, Integer.BYTES); if (element == NONE) { break loop; } u.putInt(element, u.getInt(a(words, at, frame))); }
case Op.STORE_64 -> { long element = element(model, words, at, frame, Long.BYTES); if (element == NONE) { break loop; } u.putLong(element, u.getLong(a(words, at, frame))); }
        case Op.STORE_REF -> {
          if (element(model, words, at, frame, model.referenceBytes()) == NONE || !semantics.isPlainStore(u.getLong(b(words, at, frame)), u.getLong(a(words, at, frame)))) {
            break loop;
          }
          model.putElement(u.getLong(b(words, at, frame)), u.getInt(c(words, at, frame)), u.getLong(a(words, at, frame)));
        }

case Op.ARRAY_LENGTH -> { long object = u.getLong(b(words, at, frame)); if (object == Oops.NULL) { break loop; } u.putLong(a(words, at, frame), model.arrayLength(object)); }
case Op.GET_BYTE -> { long object = u.getLong(b(words, at, frame)); if (object == Oops.NULL) { break loop; } u.putLong(a(words, at, frame), u.getByte(object + fieldOffset(words, at))); }
case Op.GET_CHAR -> { long object = u.getLong(b(words, at, frame)); if (object == Oops.NULL) { break loop; } u.putLong(a(words, at, frame), u.getChar(object + fieldOffset(words, at))); }
case Op.GET_SHORT -> { long object = u.getLong(b(words, at, frame)); if (object == Oops.NULL) { break loop; } u.putLong(a(words, at, frame), u.getShort(object + fieldOffset(words, at))); }
case Op.GET_32 -> { long object = u.getLong(b(words, at, frame)); if (object == Oops.NULL) { break loop; } u.putLong(a(words, at, frame), u.getInt(object + fieldOffset(words, at))); }
case Op.GET_64 -> { long object = u.getLong(b(words, at, frame)); if (object == Oops.NULL) { break loop; } u.putLong(a(words, at, frame), u.getLong(object + fieldOffset(words, at))); }
case Op.GET_REF -> { long object = u.getLong(b(words, at, frame)); if (object == Oops.NULL) { break loop; } u.putLong(a(words, at, frame), model.getRef(object, fieldOffset(words, at))); }
case Op.PUT_BOOLEAN -> { long object = u.getLong(b(words, at, frame)); if (object == Oops.NULL) { break loop; } u.putByte(object + fieldOffset(words, at), (byte) (u.getInt(a(words, at, frame)) & 1)); }
case Op.PUT_BYTE -> { long object = u.getLong(b(words, at, frame)); if (object == Oops.NULL) { break loop; } u.putByte(object + fieldOffset(words, at), u.getByte(a(words, at, frame))); }
case Op.PUT_16 -> { long object = u.getLong(b(words, at, frame)); if (object == Oops.NULL) { break loop; } u.putShort(object + fieldOffset(words, at), u.getShort(a(words, at, frame))); }
case Op.PUT_32 -> { long object = u.getLong(b(words, at, frame)); if (object == Oops.NULL) { break loop; } u.putInt(object + fieldOffset(words, at), u.getInt(a(words, at, frame))); }
case Op.PUT_64 -> { long object = u.getLong(b(words, at, frame)); if (object == Oops.NULL) { break loop; } u.putLong(object + fieldOffset(words, at), u.getLong(a(words, at, frame))); }
case Op.PUT_REF -> { long object = u.getLong(b(words, at, frame)); if (object == Oops.NULL) { break loop; } model.putRef(object, fieldOffset(words, at), u.getLong(a(words, at, frame))); }
        case Op.OBJECT_INIT -> {
          if (semantics.needsFinalizer(u.getLong(a(words, at, frame)))) {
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

  private static long offsetOf(int pc) { return WORDS + (long) pc * Long.BYTES; }

  private static long a(long[] words, long at, long frame) { return (frame + UNSAFE.getChar(words, at + A)) << SLOT_SHIFT; }

  private static long b(long[] words, long at, long frame) { return (frame + UNSAFE.getChar(words, at + B)) << SLOT_SHIFT; }

  private static long c(long[] words, long at, long frame) { return (frame + UNSAFE.getChar(words, at + C)) << SLOT_SHIFT; }

  private static int immediate(long[] words, long at) { return UNSAFE.getInt(words, at + C - 1) >> Byte.SIZE; }

  /** The fence pairs with quickening, which changes the offset together with the operation. */
  private static int fieldOffset(long[] words, long at) {
    UNSAFE.loadFence();
    return immediate(words, at);
  }

  /** The address of an element, or NONE if there is no such element. */
  private static long element(ObjectModel model, long[] words, long at, long frame, long elementBytes) {
    long array = UNSAFE.getLong(b(words, at, frame));
    long index = Integer.toUnsignedLong(UNSAFE.getInt(c(words, at, frame)));
    return array == Oops.NULL || index >= model.arrayLength(array) ? NONE : array + UNSAFE.getByte(words, at + ARRAY_BASE) + elementBytes * index;
  }

}
