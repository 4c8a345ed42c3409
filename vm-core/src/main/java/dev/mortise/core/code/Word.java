package dev.mortise.core.code;

/**
 * One instruction in 64 bits, so that quickening it is a single atomic store.
 *
 * <pre>
 *   63      56 55      40 39      24 23       8 7    0
 *  +----------+----------+----------+----------+------+
 *  | array base    c     |    b     |    a     |  op  |
 *  +----------+----------+----------+----------+------+
 *  |  signed immediate   |   (a CONST's reaches through b)
 * </pre>
 */
public final class Word {
  public static final int A_SHIFT = 8;
  public static final int B_SHIFT = 24;
  public static final int C_SHIFT = 40;
  public static final int ARRAY_BASE_SHIFT = 56;
  public static final int REGISTER_BITS = 16;
  public static final int MAX_REGISTER = 0xFFFF;
  public static final int ARGUMENTS_PER_WORD = 4;

  private Word() {}

  public static long of(int op, int a, int b, int c) {
    return op | (long) a << A_SHIFT | (long) (b & MAX_REGISTER) << B_SHIFT | (long) c << C_SHIFT;
  }

  public static int op(long word) {
    return (int) word & 0xFF;
  }

  public static int a(long word) {
    return register(word, 0);
  }

  public static int b(long word) {
    return register(word, 1);
  }

  public static int c(long word) {
    return register(word, 2);
  }

  static int register(long word, int operand) {
    return (int) (word >>> (A_SHIFT + operand * REGISTER_BITS)) & MAX_REGISTER;
  }

  /** The immediate, offset or jump target in c. */
  public static int immediate(long word) {
    return (int) (word >> C_SHIFT);
  }

  /** What a branch compares with. */
  public static int comparand(long word) {
    return (short) b(word);
  }

  /** The value of a CONST. */
  public static long constant(long word) {
    return word >> B_SHIFT;
  }

  public static int arrayBase(long word) {
    return (int) (word >>> ARRAY_BASE_SHIFT);
  }

  public static long withOp(long word, int op) {
    return (word & ~0xFFL) | op;
  }

  public static long withImmediate(long word, int immediate) {
    return (word & ((1L << C_SHIFT) - 1)) | (long) immediate << C_SHIFT;
  }

  static long withA(long word, int a) {
    return (word & ~((long) MAX_REGISTER << A_SHIFT)) | (long) a << A_SHIFT;
  }

  /** Whether the value survives being cut to a field that starts at that bit. */
  static boolean fits(long value, int shift) {
    return (value << shift) >> shift == value;
  }
}
