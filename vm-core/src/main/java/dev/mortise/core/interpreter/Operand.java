package dev.mortise.core.interpreter;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.code.Cell;
import dev.mortise.core.thread.Frame;
import dev.mortise.heap.oop.Layout;

/**
 * How the {@link FastLoop} reaches the operands of the cell {@code at}, in the frame at {@code fp}.
 * Each method is a few machine instructions, and is inlined wherever it is used.
 */
final class Operand {
  /**
   * Ends the loop at an instruction that must throw. The host turns it into a jump, and needs to
   * have seen only one null and one bad index to compile that jump for every instruction.
   */
  static final class Fails extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Fails() {
      super(null, null, false, false);
    }
  }

  @SuppressWarnings("StaticAssignmentOfThrowable") // Immutable: no trace, cause or suppressed list.
  private static final Fails FAILS = new Fails();

  private Operand() {}

  /** The address of the register whose number is at this place in a cell. */
  static long register(long operand, long fp) {
    return fp + (long) UNSAFE.getChar(null, operand) * Frame.SLOT_BYTES;
  }

  static long c(long at, long fp) {
    return fp + (long) UNSAFE.getChar(null, at + Cell.C) * Frame.SLOT_BYTES;
  }

  static void setFloat(long register, float value) {
    UNSAFE.putLong(null, register, Float.floatToRawIntBits(value));
  }

  static int immediate(long at) {
    return UNSAFE.getInt(null, at + Cell.IMMEDIATE);
  }

  /** The fence pairs with quickening, which writes the cell's other parts before its operation. */
  static int resolved(long at) {
    UNSAFE.loadFence();
    return UNSAFE.getInt(null, at + Cell.IMMEDIATE);
  }

  static int extra(long at) {
    return UNSAFE.getByte(null, at + Cell.EXTRA);
  }

  /** A reference that must not be null, or a divisor. */
  static long nonZero(long value) {
    if (value == 0) {
      throw FAILS;
    }
    return value;
  }

  /** The address of the field of b. */
  static long field(Layout layout, long at, long b) {
    return layout.body(nonZero(UNSAFE.getLong(null, b))) + resolved(at);
  }

  /** The address of b[c]. */
  static long element(Layout layout, long at, long b, long c, long elementBytes) {
    long body = layout.body(nonZero(UNSAFE.getLong(null, b)));
    long index = UNSAFE.getLong(null, c);
    if (Integer.compareUnsigned((int) index, UNSAFE.getInt(null, body + layout.headerBytes()))
        >= 0) {
      throw FAILS;
    }
    return body + extra(at) + elementBytes * index;
  }
}
