package dev.mortise.heap.oop;

import static dev.mortise.heap.memory.Memory.UNSAFE;

/**
 * Where the parts of an object are, and how a reference is stored. It is a record so that the host
 * JIT folds its fields wherever the model itself is a constant.
 *
 * <pre>
 * 0         8          12       16
 * | mark    | klass id | fields ...              padded to 8
 * | mark    | klass id | length | elements ...   padded to 8
 * </pre>
 *
 * @param heapBase what a stored reference is relative to; 0 if the heap lies low enough
 * @param cardTable where the card of address 0 would be
 */
public record ObjectModel(long heapBase, long cardTable) {
  public static final byte CLEAN_CARD = 0;
  public static final byte DIRTY_CARD = 1;

  /** Every object starts at, and has a size that is, a multiple of this. */
  public static final int OBJECT_ALIGNMENT = 8;

  private static final int KLASS_OFFSET = 8;
  private static final int HEADER_BYTES = 12;
  private static final int LENGTH_OFFSET = 12;
  private static final int ARRAY_BASE = 16;
  private static final int REFERENCE_BYTES = 4;
  private static final int REFERENCE_SHIFT = 3;
  private static final int CARD_SHIFT = 9;

  /** How far above its base a stored reference can reach. */
  public static final long REACH = 1L << (Integer.SIZE + REFERENCE_SHIFT);

  /** Returns the size of the card table for a heap that is a whole number of cards. */
  public static long cardTableBytes(long heapBytes) {
    return heapBytes >>> CARD_SHIFT;
  }

  /** Returns the model of a heap at {@code start} whose first card is at {@code cards}. */
  public static ObjectModel forHeap(long start, long bytes, long cards) {
    // No object may sit at the base itself, since that would be stored as null.
    long base = start + bytes <= REACH ? 0 : start - OBJECT_ALIGNMENT;
    return new ObjectModel(base, cards - (start >>> CARD_SHIFT));
  }

  public int klassOffset() {
    return KLASS_OFFSET;
  }

  public int lengthOffset() {
    return LENGTH_OFFSET;
  }

  /** Where an instance's fields may start. */
  public int headerBytes() {
    return HEADER_BYTES;
  }

  public int referenceBytes() {
    return REFERENCE_BYTES;
  }

  public int referenceShift() {
    return REFERENCE_SHIFT;
  }

  public int cardShift() {
    return CARD_SHIFT;
  }

  public int bytesOf(BasicType type) {
    return type == BasicType.OBJECT ? REFERENCE_BYTES : type.primitiveBytes;
  }

  /** The offset of element 0 in an array of this type. */
  public int arrayBase(BasicType type) {
    return ARRAY_BASE;
  }

  /** The size of a whole array, with its header and padding. */
  public long arrayBytes(int elementBytes, int length) {
    return (ARRAY_BASE + (long) length * elementBytes + OBJECT_ALIGNMENT - 1) & -OBJECT_ALIGNMENT;
  }

  public long markAddress(@Oop long oop) {
    return oop;
  }

  @Oop
  public long objectOfMark(long markAddress) {
    return markAddress;
  }

  /** A plain read, for a stopped world or a report. */
  public long mark(@Oop long oop) {
    return UNSAFE.getLong(null, oop);
  }

  /** A plain write, for a stopped world or an object that is not yet shared. */
  public void setMark(@Oop long oop, long mark) {
    UNSAFE.putLong(null, oop, mark);
  }

  public int klassId(@Oop long oop) {
    return UNSAFE.getInt(null, oop + KLASS_OFFSET);
  }

  public int arrayLength(@Oop long oop) {
    return UNSAFE.getInt(null, oop + LENGTH_OFFSET);
  }

  /** Turns zeroed memory into an instance that a racing reader may safely be shown. */
  public void initializeInstance(@Oop long oop, long mark, int klassId) {
    UNSAFE.putLong(null, oop, mark);
    UNSAFE.putInt(null, oop + KLASS_OFFSET, klassId);
    UNSAFE.storeStoreFence();
  }

  /** Turns zeroed memory into an array that a racing reader may safely be shown. */
  public void initializeArray(@Oop long oop, long mark, int klassId, int length) {
    UNSAFE.putInt(null, oop + LENGTH_OFFSET, length);
    initializeInstance(oop, mark, klassId);
  }

  public long address(@Oop long oop, long offset) {
    return oop + offset;
  }

  public long elementAddress(@Oop long array, BasicType type, int index) {
    return array + ARRAY_BASE + (long) index * bytesOf(type);
  }

  @Oop
  public long decode(int stored) {
    long scaled = (stored & 0xffff_ffffL) << REFERENCE_SHIFT;
    return heapBase == 0 || stored == 0 ? scaled : heapBase + scaled;
  }

  public int encode(@Oop long oop) {
    return (int) ((heapBase == 0 || oop == Oops.NULL ? oop : oop - heapBase) >>> REFERENCE_SHIFT);
  }

  /** Reads the reference at a raw address. */
  @Oop
  public long loadSlot(long slot) {
    return decode(UNSAFE.getInt(null, slot));
  }

  /** Writes the reference at a raw address and marks no card: for collectors. */
  public void storeSlot(long slot, @Oop long value) {
    UNSAFE.putInt(null, slot, encode(value));
  }

  /** The store barrier: records that the reference at this address has been written. */
  public void markCard(long slot) {
    UNSAFE.putByte(null, cardTable + (slot >>> CARD_SHIFT), DIRTY_CARD);
  }

  /** The store barrier for a range that is not empty. */
  public void markCards(long from, long bytes) {
    long last = (from + bytes - 1) >>> CARD_SHIFT;
    for (long card = from >>> CARD_SHIFT; card <= last; card++) {
      UNSAFE.putByte(null, cardTable + card, DIRTY_CARD);
    }
  }

  @Oop
  public long getRef(@Oop long oop, long offset) {
    return decode(UNSAFE.getInt(null, oop + offset));
  }

  public void putRef(@Oop long oop, long offset, @Oop long value) {
    UNSAFE.putInt(null, oop + offset, encode(value));
    markCard(oop + offset);
  }

  @Oop
  public long getRefVolatile(@Oop long oop, long offset) {
    return decode(UNSAFE.getIntVolatile(null, oop + offset));
  }

  public void putRefVolatile(@Oop long oop, long offset, @Oop long value) {
    UNSAFE.putIntVolatile(null, oop + offset, encode(value));
    markCard(oop + offset);
  }

  /** Returns the reference that was there, which is {@code expected} on success. */
  @Oop
  public long compareAndExchangeRef(
      @Oop long oop, long offset, @Oop long expected, @Oop long value) {
    int witness = UNSAFE.compareAndExchangeInt(null, oop + offset, encode(expected), encode(value));
    markCard(oop + offset);
    return decode(witness);
  }

  @Oop
  public long getElement(@Oop long array, int index) {
    return getRef(array, ARRAY_BASE + (long) index * REFERENCE_BYTES);
  }

  public void putElement(@Oop long array, int index, @Oop long value) {
    putRef(array, ARRAY_BASE + (long) index * REFERENCE_BYTES, value);
  }

  /** Copies references between arrays, which may overlap. It checks neither bounds nor types. */
  public void copyElements(
      @Oop long source, int sourceIndex, @Oop long target, int targetIndex, int count) {
    if (count > 0) {
      long to = elementAddress(target, BasicType.OBJECT, targetIndex);
      long bytes = (long) count * REFERENCE_BYTES;
      // Unsafe copies in the largest unit that divides both addresses and the size: nothing tears.
      UNSAFE.copyMemory(elementAddress(source, BasicType.OBJECT, sourceIndex), to, bytes);
      markCards(to, bytes);
    }
  }

  /** Copies all but the mark between two objects of one klass and size. It marks no card. */
  public void copyAllButMark(@Oop long source, @Oop long target, long objectBytes) {
    UNSAFE.copyMemory(source + KLASS_OFFSET, target + KLASS_OFFSET, objectBytes - KLASS_OFFSET);
  }

  public byte getByte(@Oop long oop, long offset) {
    return UNSAFE.getByte(null, oop + offset);
  }

  public void putByte(@Oop long oop, long offset, byte value) {
    UNSAFE.putByte(null, oop + offset, value);
  }

  public int getInt(@Oop long oop, long offset) {
    return UNSAFE.getInt(null, oop + offset);
  }

  public void putInt(@Oop long oop, long offset, int value) {
    UNSAFE.putInt(null, oop + offset, value);
  }

  public long getLong(@Oop long oop, long offset) {
    return UNSAFE.getLong(null, oop + offset);
  }

  public void putLong(@Oop long oop, long offset, long value) {
    UNSAFE.putLong(null, oop + offset, value);
  }
}
