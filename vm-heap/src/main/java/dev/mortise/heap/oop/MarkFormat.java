package dev.mortise.heap.oop;

/**
 * The fields of a mark word whose place depends on the header. {@link MarkWord} has the rest: the
 * tag (bits 1-0), the bias bit (2) and the age (6-3).
 *
 * <pre>
 *            unlocked                    biased
 * CLASSIC64  hash 38-8                   thread 63-10, epoch 9-8
 * CLASSIC32  hash 31-7                   thread 31-9, epoch 8-7
 * COMPACT    klass id 63-42, hash 41-11  never
 * </pre>
 *
 * @param bits the width of the mark
 * @param hashShift the lowest bit of the hash, and of the epoch
 * @param maxHash the largest identity hash
 * @param klassMask the bits that hold the klass id, which no lock may overwrite; 0 if there are
 *     none
 */
public record MarkFormat(int bits, int hashShift, int maxHash, long klassMask) {
  static final int COMPACT_KLASS_SHIFT = 42;

  public static final MarkFormat CLASSIC64 = new MarkFormat(64, 8, Integer.MAX_VALUE, 0);
  public static final MarkFormat CLASSIC32 = new MarkFormat(32, 7, (1 << 25) - 1, 0);
  public static final MarkFormat COMPACT =
      new MarkFormat(64, 11, Integer.MAX_VALUE, -1L << COMPACT_KLASS_SHIFT);

  private static final int EPOCH_BITS = 2;

  /** What HotSpot takes for a hash that came out as zero. */
  private static final int INSTEAD_OF_ZERO = 0xBAD;

  /** Whether the klass id is in the mark, so that a lock may change the tag and nothing else. */
  public boolean holdsKlass() {
    return klassMask != 0;
  }

  /** The mark of an object of this klass, given one that holds no klass id. */
  public long withKlass(long mark, int klassId) {
    return mark | ((long) klassId << COMPACT_KLASS_SHIFT & klassMask);
  }

  /** All the bits of a mark. */
  public long mask() {
    return -1L >>> (Long.SIZE - bits);
  }

  /** Whether a mark can name the lock record at this offset in the stack region. */
  public boolean reaches(long recordOffset) {
    return bits == Long.SIZE || recordOffset >>> bits == 0;
  }

  /** Returns the identity hash of an unlocked mark, or 0 if it has none yet. */
  public int hash(long mark) {
    return (int) (mark >>> hashShift) & maxHash;
  }

  public long withHash(long mark, int hash) {
    return (mark & ~((long) maxHash << hashShift)) | (long) (hash & maxHash) << hashShift;
  }

  /** Cuts a random number down to a hash that fits and is not 0. */
  public int toHash(int random) {
    return (random & maxHash) == 0 ? INSTEAD_OF_ZERO : random & maxHash;
  }

  /** What to OR into a biasable prototype mark to bias it toward a thread. */
  public long threadBits(int threadIndex) {
    return (long) threadIndex << (hashShift + EPOCH_BITS);
  }

  /** Returns the index of the thread that a biased mark favours, or 0 if it is anonymous. */
  public int biasedThread(long mark) {
    return (int) (mark >>> (hashShift + EPOCH_BITS));
  }

  public int epoch(long mark) {
    return (int) (mark >>> hashShift) & (MarkWord.EPOCHS - 1);
  }

  /** The epoch is taken modulo {@link MarkWord#EPOCHS}. */
  public long withEpoch(long mark, int epoch) {
    long field = (MarkWord.EPOCHS - 1L) << hashShift;
    return (mark & ~field) | ((long) epoch << hashShift & field);
  }
}
