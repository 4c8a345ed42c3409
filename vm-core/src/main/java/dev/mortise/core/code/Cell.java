package dev.mortise.core.code;

import static dev.mortise.heap.memory.Memory.UNSAFE;

/**
 * The layout of one instruction in {@link Cells}. Its operation is an {@link Op} or one of those
 * below, and a, b and c are as in its {@link Word}. Each link to other memory is an int, the
 * distance from the cell.
 *
 * <pre>
 *  0    1       2   4   6   8           12
 * | op | extra | a | b | c | immediate | side |        the side begins with the cell's site
 *
 * 16       24         32          36      40
 * | site  | receiver | receivers | calls | 4 arguments |      a call goes on
 * | wide |                                                    and so do a few others
 * </pre>
 *
 * <p>A writer stores the operation last, with release order. A receiver is one word, a klass id
 * above a link to the method for it, so threads may overwrite each other's.
 */
public final class Cell {
  public static final int BYTES = 16;
  public static final int WIDE_BYTES = 24;
  public static final int CALL_BYTES = 48;

  /** An array's base or element size, a field's type, or whether a jump or call is counted. */
  public static final int EXTRA = 1;

  public static final int A = 2;
  public static final int B = 4;

  /** Also an instance's size, a type's check offset, or whether a call has a receiver. */
  public static final int C = 6;

  /**
   * Also a jump's link, a klass id, a handle's number, a result's mask or a caller's frame size.
   */
  public static final int IMMEDIATE = 8;

  public static final int SIDE = 12;

  /** A constant, a link to a loop's budget, or the klass ids that a type test has last settled. */
  public static final int WIDE = 16;

  public static final int SITE = 16;
  public static final int RECEIVER = 24;

  /** A link to a table of receivers by the low bits of their ids, or an appendix's handle. */
  public static final int RECEIVERS = 32;

  public static final int CALLS = 36;

  /** Further arguments follow the site in the side. */
  public static final int ARGUMENTS = 40;

  public static final int NEAR_ARGUMENTS = 4;
  private static final int RECEIVER_SLOTS = 32;
  static final int RECEIVER_TABLE_BYTES = RECEIVER_SLOTS * Long.BYTES;

  // Before a method's first cell: the stack that a call needs, and the budgets.
  public static final int ROOM = -16;
  public static final int CALL_BUDGET = -8;
  static final int LOOP_BUDGET = -4;
  static final int HEADER_BYTES = 16;

  // The cases of a SWITCH follow the site in the side, by key and then the default.
  public static final int CASE_KEY = 0;
  public static final int CASE_TARGET = 4;
  public static final int CASE_HITS = 8;
  public static final int CASE_BYTES = 12;

  // The extra of a volatile access.
  public static final int VOLATILE_32 = 0;
  public static final int VOLATILE_64 = 1;
  public static final int VOLATILE_REF = 2;
  public static final int VOLATILE_BYTE = 3;

  /** Leaves the instruction to the interpreter's slow paths. */
  public static final int STOP = Op.BREAKPOINT;

  /** Tests for a type that is not in the displays; INSTANCE_OF_QUICK for one that is. */
  public static final int INSTANCE_OF_SECONDARY = 140;

  // Calls of the primitives of java.lang.invoke. Their receivers go by method keys, and a LINK_TO
  // has the register of its member name in c.
  public static final int INVOKE_BASIC = 141;
  public static final int LINK_TO_STATIC = 142;
  public static final int LINK_TO_SPECIAL = 143;

  private Cell() {}

  /** Where a table of receivers has the entry for a klass id or a method's key. */
  public static long receiverSlot(long table, long id) {
    return table + ((id ^ (id >>> Character.SIZE)) & (RECEIVER_SLOTS - 1)) * Long.BYTES;
  }

  /** The site before the cell's instruction. */
  public static long site(long cell) {
    return UNSAFE.getLong(null, side(cell));
  }

  /** Where the further arguments or the cases are. */
  public static long list(long cell) {
    return side(cell) + Long.BYTES;
  }

  private static long side(long cell) {
    return cell + UNSAFE.getInt(null, cell + SIDE);
  }

  /** What a STORE_REF remembers of a store that was allowed. */
  public static long pair(int arrayKlassId, int valueKlassId) {
    return (long) arrayKlassId << Integer.SIZE | valueKlassId;
  }
}
