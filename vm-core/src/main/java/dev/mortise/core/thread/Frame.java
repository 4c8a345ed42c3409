package dev.mortise.core.thread;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.heap.oop.Oops;

/**
 * The layout of a guest frame, which both tiers share. Stacks grow upwards.
 *
 * <pre>
 *   fp + 0    return site: where the caller stands, as (shape id, position)
 *   fp + 8    register 1: the first argument, or the receiver
 *   ...       the other arguments and locals, operand slots, lock records
 *   fp + n    the next frame; the caller writes its site and arguments there
 * </pre>
 *
 * <p>Every register is one 64-bit slot: an int is sign-extended, a float or double is its raw bits,
 * a reference is an oop. A site plays the part of a return address: its {@link FrameShape} knows
 * the caller's size, so frames need no links and a return has nothing to pop.
 */
public final class Frame {
  public static final int SLOT_BYTES = 8;
  public static final int FIRST_ARGUMENT = 1;

  /** No frame is smaller, which bounds the host stack that a full guest stack can need. */
  public static final int MINIMUM_BYTES = 64;

  /** The site below a thread's first frame. */
  public static final long NO_SITE = 0;

  private Frame() {}

  public static long site(int shapeId, int position) {
    return (long) shapeId << 32 | position;
  }

  public static int shapeId(long site) {
    return (int) (site >>> 32);
  }

  public static int position(long site) {
    return (int) site;
  }

  /** The size of a frame with that many slots, the return site among them. */
  public static int bytes(int slots) {
    return Math.max(MINIMUM_BYTES, slots * SLOT_BYTES);
  }

  public static long address(long fp, int register) {
    return fp + (long) register * SLOT_BYTES;
  }

  public static long get(long fp, int register) {
    return UNSAFE.getLong(address(fp, register));
  }

  public static void set(long fp, int register, long value) {
    UNSAFE.putLong(address(fp, register), value);
  }

  public static long argument(long fp, int index) {
    return get(fp, FIRST_ARGUMENT + index);
  }

  /** Offers a register that holds a reference to the collector. */
  public static void visitOop(long fp, int register, OopVisitor visitor) {
    long oop = get(fp, register);
    if (oop != Oops.NULL) {
      set(fp, register, visitor.visit(oop));
    }
  }
}
