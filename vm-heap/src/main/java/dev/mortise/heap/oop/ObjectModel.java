package dev.mortise.heap.oop;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.heap.memory.Memory;

/**
 * A {@link Layout} at the addresses of one VM: reads and writes every part of an object. It is a
 * record so that the host JIT folds its fields wherever the model itself is a constant.
 *
 * @param heapBase what a 4-byte reference is relative to; 0 if what it names lies low enough
 * @param cardTable where the card of address 0 would be
 * @param klassBase where the record of klass id 0 would be; its low 32 bits are zero
 */
public record ObjectModel(Layout layout, long heapBase, long cardTable, long klassBase) {
  public static final byte CLEAN_CARD = 0;
  public static final byte DIRTY_CARD = 1;

  /** Every object starts at, and has a size that is, a multiple of this. */
  public static final int OBJECT_ALIGNMENT = 8;

  /** The records that klass pointers name are this power of two apart. */
  public static final int KLASS_RECORD_SHIFT = 7;

  /** With handles: where a body has the reference to itself. */
  public static final int HANDLE_OFFSET = 8;

  private static final int REFERENCE_SHIFT = 3;
  private static final int CARD_SHIFT = 9;

  /** How far above its base a 4-byte reference can reach. */
  public static final long REACH = 1L << (Integer.SIZE + REFERENCE_SHIFT);

  /** Returns the size of the card table for a heap that is a whole number of cards. */
  public static long cardTableBytes(long heapBytes) {
    return heapBytes >>> CARD_SHIFT;
  }

  /** Returns the base for 4-byte references into this range. */
  public static long baseFor(long start, long bytes) {
    // No object may sit at the base itself, since that would be stored as null.
    return start + bytes <= REACH ? 0 : start - OBJECT_ALIGNMENT;
  }

  public boolean usesHandles() {
    return layout.usesHandles();
  }

  public int lengthOffset() {
    return layout.headerBytes();
  }

  /** Where an instance's fields may start. */
  public int headerBytes() {
    return layout.headerBytes();
  }

  public int referenceBytes() {
    return layout.referenceBytes();
  }

  /** Whether a stored reference is 4 bytes that count in units of the object alignment. */
  public boolean compressesReferences() {
    return layout.referenceBytes() == Integer.BYTES;
  }

  public int referenceShift() {
    return REFERENCE_SHIFT;
  }

  public int cardShift() {
    return CARD_SHIFT;
  }

  /** One more than the largest klass id that a header can hold. */
  public int klassLimit() {
    return 1 << Math.min(24, Integer.SIZE - layout.klassShift());
  }

  public long klassPointer(int klassId) {
    return klassBase + ((long) klassId << KLASS_RECORD_SHIFT);
  }

  public int bytesOf(BasicType type) {
    return type == BasicType.OBJECT ? layout.referenceBytes() : type.primitiveBytes;
  }

  /** The offset of element 0 in an array of this type: the first aligned one after the length. */
  public int arrayBase(BasicType type) {
    return arrayBase(bytesOf(type));
  }

  private int arrayBase(int elementBytes) {
    return (layout.headerBytes() + Integer.BYTES + elementBytes - 1) & -elementBytes;
  }

  /** The size of a whole array, with its header and padding. */
  public long arrayBytes(int elementBytes, int length) {
    long unpadded = layout.headerBytes() + Integer.BYTES + (long) length * elementBytes;
    return (unpadded + OBJECT_ALIGNMENT - 1) & -OBJECT_ALIGNMENT;
  }

  /** See {@link Layout#body}. */
  public long body(@Oop long oop) {
    return layout.body(oop);
  }

  /** The object whose body starts at this address. */
  @Oop
  public long objectAt(long body) {
    return layout.usesHandles() ? loadSlot(body + HANDLE_OFFSET) : body;
  }

  public long markAddress(@Oop long oop) {
    return layout.body(oop);
  }

  @Oop
  public long objectOfMark(long markAddress) {
    return objectAt(markAddress);
  }

  /** A plain read, for a stopped world or a report. */
  public long mark(@Oop long oop) {
    return UNSAFE.getLong(null, layout.body(oop)) & layout.markFormat().mask();
  }

  /**
   * A plain write that keeps the klass, for a stopped world or an object that is not yet shared.
   */
  public void setMark(@Oop long oop, long mark) {
    long kept = layout.markFormat().klassMask() | ~layout.markFormat().mask();
    putLong(oop, 0, (getLong(oop, 0) & kept) | (mark & ~kept));
  }

  /**
   * For a collector that has copied a body: makes the copy the object. A handle is pointed at it;
   * otherwise the first word of the abandoned body is, for {@link #forwardee} to find.
   *
   * @return the object's oop from now on
   */
  @Oop
  public long forward(@Oop long oop, long newBody) {
    if (layout.usesHandles()) {
      UNSAFE.putLong(null, oop, newBody);
      return oop;
    }
    UNSAFE.putLong(null, oop, MarkWord.forwardedTo(newBody));
    return newBody;
  }

  /** The copy of an object that has been abandoned, or else null. */
  @Oop
  public long forwardee(@Oop long oop) {
    long word = UNSAFE.getLong(null, layout.body(oop));
    return MarkWord.isForwarded(word) ? MarkWord.forwardee(word) : Oops.NULL;
  }

  public int klassId(@Oop long oop) {
    return UNSAFE.getInt(null, oop + layout.klassOffset()) >>> layout.klassShift();
  }

  public int arrayLength(@Oop long oop) {
    return UNSAFE.getInt(null, layout.body(oop) + layout.headerBytes());
  }

  /**
   * Turns zeroed memory into an instance that a racing reader may safely be shown.
   *
   * @param oop the body, or with handles a free one
   */
  public void initializeInstance(@Oop long oop, long body, long mark, int klassId) {
    layout.writeHeader(this, oop, body, mark, klassId);
    UNSAFE.storeStoreFence();
  }

  /** Comes before {@link #initializeInstance}, to make an array. */
  public void initializeLength(long body, int length) {
    UNSAFE.putInt(null, body + layout.headerBytes(), length);
  }

  /** With a null object, the offset is the address. */
  public long address(@Oop long oop, long offset) {
    return layout.body(oop) + offset;
  }

  public long elementAddress(@Oop long array, BasicType type, int index) {
    int bytes = bytesOf(type);
    return layout.body(array) + arrayBase(bytes) + (long) index * bytes;
  }

  @Oop
  private long decode(int stored) {
    long scaled = (stored & 0xffff_ffffL) << REFERENCE_SHIFT;
    return heapBase == 0 || stored == 0 ? scaled : heapBase + scaled;
  }

  int encode(@Oop long oop) {
    return (int) ((heapBase == 0 || oop == Oops.NULL ? oop : oop - heapBase) >>> REFERENCE_SHIFT);
  }

  /** Reads the reference at a raw address. */
  @Oop
  public long loadSlot(long slot) {
    return compressesReferences() ? decode(UNSAFE.getInt(null, slot)) : UNSAFE.getLong(null, slot);
  }

  private void writeSlot(long slot, @Oop long value) {
    if (compressesReferences()) {
      UNSAFE.putInt(null, slot, encode(value));
    } else {
      UNSAFE.putLong(null, slot, value);
    }
  }

  /**
   * For a collector: makes a reference follow its object, which has moved, and marks no card. A
   * reference to a handle is right as it is.
   */
  public void storeSlot(long slot, @Oop long moved) {
    if (!layout.usesHandles()) {
      writeSlot(slot, moved);
    }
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
    return loadSlot(layout.body(oop) + offset);
  }

  public void putRef(@Oop long oop, long offset, @Oop long value) {
    long slot = layout.body(oop) + offset;
    writeSlot(slot, value);
    markCard(slot);
  }

  @Oop
  public long getRefVolatile(@Oop long oop, long offset) {
    long slot = address(oop, offset);
    return compressesReferences()
        ? decode(UNSAFE.getIntVolatile(null, slot))
        : UNSAFE.getLongVolatile(null, slot);
  }

  public void putRefVolatile(@Oop long oop, long offset, @Oop long value) {
    long slot = address(oop, offset);
    if (compressesReferences()) {
      UNSAFE.putIntVolatile(null, slot, encode(value));
    } else {
      UNSAFE.putLongVolatile(null, slot, value);
    }
    markCard(slot);
  }

  /** Returns the reference that was there, which is {@code expected} on success. */
  @Oop
  public long compareAndExchangeRef(
      @Oop long oop, long offset, @Oop long expected, @Oop long value) {
    long slot = address(oop, offset);
    long witness =
        compressesReferences()
            ? decode(UNSAFE.compareAndExchangeInt(null, slot, encode(expected), encode(value)))
            : UNSAFE.compareAndExchangeLong(null, slot, expected, value);
    markCard(slot);
    return witness;
  }

  @Oop
  public long getElement(@Oop long array, int index) {
    return getRef(array, elementOffset(index));
  }

  public void putElement(@Oop long array, int index, @Oop long value) {
    putRef(array, elementOffset(index), value);
  }

  private long elementOffset(int index) {
    int bytes = layout.referenceBytes();
    return arrayBase(bytes) + (long) index * bytes;
  }

  /** Copies references between arrays, which may overlap. It checks neither bounds nor types. */
  public void copyElements(
      @Oop long source, int sourceIndex, @Oop long target, int targetIndex, int count) {
    if (count > 0) {
      long to = address(target, elementOffset(targetIndex));
      long bytes = (long) count * layout.referenceBytes();
      // Unsafe copies in the largest unit that divides both addresses and the size: nothing tears.
      UNSAFE.copyMemory(address(source, elementOffset(sourceIndex)), to, bytes);
      markCards(to, bytes);
    }
  }

  /** Copies all but the header between two objects of one klass and size. It marks no card. */
  public void copyAllButHeader(@Oop long source, @Oop long target, long objectBytes) {
    int header = layout.headerBytes();
    long aligned = Memory.alignUp(header, Long.BYTES);
    if (aligned != header) {
      putInt(target, header, getInt(source, header));
    }
    UNSAFE.copyMemory(address(source, aligned), address(target, aligned), objectBytes - aligned);
  }

  public byte getByte(@Oop long oop, long offset) {
    return UNSAFE.getByte(null, address(oop, offset));
  }

  public void putByte(@Oop long oop, long offset, byte value) {
    UNSAFE.putByte(null, address(oop, offset), value);
  }

  public int getInt(@Oop long oop, long offset) {
    return UNSAFE.getInt(null, address(oop, offset));
  }

  public void putInt(@Oop long oop, long offset, int value) {
    UNSAFE.putInt(null, address(oop, offset), value);
  }

  public long getLong(@Oop long oop, long offset) {
    return UNSAFE.getLong(null, address(oop, offset));
  }

  public void putLong(@Oop long oop, long offset, long value) {
    UNSAFE.putLong(null, address(oop, offset), value);
  }
}
