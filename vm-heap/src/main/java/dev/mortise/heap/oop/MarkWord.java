package dev.mortise.heap.oop;

/**
 * The states and the age of a mark word, which are the same in every header. The methods for the
 * hash, the thread and the epoch read HotSpot's classic 64-bit mark, shown here; code that serves
 * other headers too asks the VM's {@link MarkFormat}.
 *
 * <pre>
 *  63        39 38            8   7  6   3   2   1 0
 * |   unused   |     hash      | gap | age | 0 | 0 1 |  unlocked
 * |  thread (63-10) | epoch (9-8) | gap | age | 1 | 0 1 |  biased; thread 0 is anonymous
 * |  lock record: its offset in the stack region | 0 0 |  stack-locked; all zero is INFLATING
 * |  monitor: its index in the pool              | 1 0 |  inflated
 * |  new address                                 | 1 1 |  forwarded; only in an abandoned copy
 * </pre>
 */
public final class MarkWord {
  public static final long TAG_MASK = 0b11;
  public static final long STACK_LOCKED_TAG = 0b00;
  public static final long UNLOCKED_TAG = 0b01;
  public static final long INFLATED_TAG = 0b10;
  public static final long FORWARDED_TAG = 0b11;

  /** A fresh object of a class that is not biasable. */
  public static final long UNLOCKED = 0b001;

  /** A fresh object of a biasable class in epoch 0. */
  public static final long ANONYMOUSLY_BIASED = 0b101;

  /** A stack lock that is being turned into a monitor. */
  public static final long INFLATING = 0;

  public static final int MAX_AGE = 15;
  public static final int MAX_HASH = 0x7fff_ffff;
  public static final int EPOCHS = 4;

  private static final long BIAS_MASK = 0b111;
  private static final int TAG_BITS = 2;
  private static final int AGE_SHIFT = 3;

  private static final long AGE_MASK = (long) MAX_AGE << AGE_SHIFT;

  private MarkWord() {}

  /** Unlocked and not biased. */
  public static boolean isUnlocked(long mark) {
    return (mark & BIAS_MASK) == UNLOCKED;
  }

  public static boolean isBiased(long mark) {
    return (mark & BIAS_MASK) == ANONYMOUSLY_BIASED;
  }

  public static boolean isStackLocked(long mark) {
    return (mark & TAG_MASK) == STACK_LOCKED_TAG && mark != INFLATING;
  }

  public static boolean isInflated(long mark) {
    return (mark & TAG_MASK) == INFLATED_TAG;
  }

  public static boolean isForwarded(long mark) {
    return (mark & TAG_MASK) == FORWARDED_TAG;
  }

  /** Whether a lock may have moved the hash and the age out of this mark. */
  public static boolean mayBeDisplaced(long mark) {
    return (mark & UNLOCKED_TAG) == 0;
  }

  public static long withTag(long mark, long tag) {
    return (mark & ~TAG_MASK) | tag;
  }

  public static int age(long mark) {
    return (int) ((mark & AGE_MASK) >>> AGE_SHIFT);
  }

  public static long withAge(long mark, int age) {
    return (mark & ~AGE_MASK) | ((long) age << AGE_SHIFT);
  }

  public static long withoutAge(long mark) {
    return mark & ~AGE_MASK;
  }

  /** Returns the identity hash of an unlocked mark, or 0 if it has none yet. */
  public static int hash(long mark) {
    return MarkFormat.CLASSIC64.hash(mark);
  }

  public static long withHash(long mark, int hash) {
    return MarkFormat.CLASSIC64.withHash(mark, hash);
  }

  public static long biased(int threadIndex, int epoch, int age) {
    return threadBits(threadIndex) | withAge(withEpoch(ANONYMOUSLY_BIASED, epoch), age);
  }

  /** What to OR into a biasable prototype mark to bias it toward a thread. */
  public static long threadBits(int threadIndex) {
    return MarkFormat.CLASSIC64.threadBits(threadIndex);
  }

  /** Returns the index of the thread that a biased mark favours, or 0 if it is anonymous. */
  public static int biasedThread(long mark) {
    return MarkFormat.CLASSIC64.biasedThread(mark);
  }

  public static int epoch(long mark) {
    return MarkFormat.CLASSIC64.epoch(mark);
  }

  /** The epoch is taken modulo {@link #EPOCHS}. */
  public static long withEpoch(long mark, int epoch) {
    return MarkFormat.CLASSIC64.withEpoch(mark, epoch);
  }

  /** Returns the unlocked mark that replaces a biased one: only the age is kept. */
  public static long unbiased(long mark) {
    return (mark & AGE_MASK) | UNLOCKED;
  }

  /** The offset is not zero and is a multiple of four. */
  public static long stackLocked(long recordOffset) {
    return recordOffset | STACK_LOCKED_TAG;
  }

  public static long recordOffset(long mark) {
    return mark & ~TAG_MASK;
  }

  public static long inflated(int monitorIndex) {
    return ((long) monitorIndex << TAG_BITS) | INFLATED_TAG;
  }

  public static int monitorIndex(long mark) {
    return (int) (mark >>> TAG_BITS);
  }

  public static long forwardedTo(@Oop long copy) {
    return copy | FORWARDED_TAG;
  }

  @Oop
  public static long forwardee(long mark) {
    return mark & ~TAG_MASK;
  }
}
