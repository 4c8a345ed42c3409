package dev.mortise.heap.oop;

import static dev.mortise.heap.memory.Memory.UNSAFE;

/**
 * What an object's header holds, and what a reference to it is. An array's length follows the
 * header, and fields or elements follow that. The <em>body</em> of an object is the address of all
 * this; it is also the oop, except with {@link Handles}.
 *
 * <pre>
 *            0        4        8        12       16
 * classic64  | mark            | klass id |
 * wide       | mark            | klass pointer   |
 * classic32  | mark   | klass id |
 * compact    | klass id, mark  |
 * handles    | mark            | handle |         the handle: | body | klass pointer |
 * </pre>
 *
 * <p>Each layout is a class whose methods return constants. A process that uses one layout loads
 * only that class, so the host's JIT folds them even where it does not know the receiver, as in the
 * interpreter and the collectors. That is also why each INSTANCE is declared as a Layout: the
 * host's verifier would otherwise load every class that a method might return.
 */
public abstract sealed class Layout {
  private Layout() {}

  /** The value of {@code --header}. */
  public abstract String header();

  /** Where an instance's fields may start, and where an array's length is. */
  public abstract int headerBytes();

  public MarkFormat markFormat() {
    return MarkFormat.CLASSIC64;
  }

  public int referenceBytes() {
    return Integer.BYTES;
  }

  /** How far from the oop, not the body, lie the 32 bits whose highest are the klass id. */
  public int klassOffset() {
    return Long.BYTES;
  }

  /** How many of those 32 bits lie below the klass id. */
  public int klassShift() {
    return 0;
  }

  public boolean usesHandles() {
    return false;
  }

  /** Where the object's bytes are; 0 for null. It is dead when a direct oop would be. */
  public long body(@Oop long oop) {
    return oop;
  }

  abstract void writeHeader(ObjectModel model, @Oop long oop, long body, long mark, int klassId);

  /** HotSpot's default: an 8-byte mark, and klass pointers and references of 4 bytes. */
  public static final class Classic64 extends Layout {
    public static final Layout INSTANCE = new Classic64();

    private Classic64() {}

    @Override
    public String header() {
      return "classic64";
    }

    @Override
    public int headerBytes() {
      return 12;
    }

    @Override
    void writeHeader(ObjectModel model, @Oop long oop, long body, long mark, int klassId) {
      UNSAFE.putLong(null, body, mark);
      UNSAFE.putInt(null, body + Long.BYTES, klassId);
    }
  }

  /** Nothing is compressed: the klass pointer and each reference is an 8-byte address. */
  public static final class Wide extends Layout {
    public static final Layout INSTANCE = new Wide();

    private Wide() {}

    @Override
    public String header() {
      return "wide";
    }

    @Override
    public int headerBytes() {
      return 16;
    }

    @Override
    public int referenceBytes() {
      return Long.BYTES;
    }

    @Override
    public int klassShift() {
      return ObjectModel.KLASS_RECORD_SHIFT;
    }

    @Override
    void writeHeader(ObjectModel model, @Oop long oop, long body, long mark, int klassId) {
      UNSAFE.putLong(null, body, mark);
      UNSAFE.putLong(null, body + Long.BYTES, model.klassPointer(klassId));
    }
  }

  /** The 32-bit VM's header: a mark and a klass pointer of 4 bytes each. */
  public static final class Classic32 extends Layout {
    public static final Layout INSTANCE = new Classic32();

    private Classic32() {}

    @Override
    public String header() {
      return "classic32";
    }

    @Override
    public int headerBytes() {
      return 8;
    }

    @Override
    public MarkFormat markFormat() {
      return MarkFormat.CLASSIC32;
    }

    @Override
    public int klassOffset() {
      return Integer.BYTES;
    }

    @Override
    void writeHeader(ObjectModel model, @Oop long oop, long body, long mark, int klassId) {
      UNSAFE.putLong(null, body, (long) klassId << Integer.SIZE | mark);
    }
  }

  /** JDK 25's one-word header, with the klass id at the top of the mark. */
  public static final class Compact extends Layout {
    public static final Layout INSTANCE = new Compact();

    private Compact() {}

    @Override
    public String header() {
      return "compact";
    }

    @Override
    public int headerBytes() {
      return 8;
    }

    @Override
    public MarkFormat markFormat() {
      return MarkFormat.COMPACT;
    }

    @Override
    public int klassOffset() {
      return Integer.BYTES;
    }

    @Override
    public int klassShift() {
      return MarkFormat.COMPACT_KLASS_SHIFT - Integer.SIZE;
    }

    @Override
    void writeHeader(ObjectModel model, @Oop long oop, long body, long mark, int klassId) {
      UNSAFE.putLong(null, body, MarkFormat.COMPACT.withKlass(mark, klassId));
    }
  }

  /**
   * The first JVM's way: a reference names a handle, which never moves and holds the addresses of
   * the body and the klass. The body names its handle, for a collector that walks the heap.
   */
  public static final class Handles extends Layout {
    public static final Layout INSTANCE = new Handles();

    private Handles() {}

    @Override
    public String header() {
      return "classic64";
    }

    @Override
    public int headerBytes() {
      return 12;
    }

    @Override
    public int klassShift() {
      return ObjectModel.KLASS_RECORD_SHIFT;
    }

    @Override
    public boolean usesHandles() {
      return true;
    }

    @Override
    public long body(@Oop long oop) {
      return oop == Oops.NULL ? 0 : UNSAFE.getLong(null, oop);
    }

    @Override
    void writeHeader(ObjectModel model, @Oop long oop, long body, long mark, int klassId) {
      UNSAFE.putLong(null, body, mark);
      UNSAFE.putInt(null, body + ObjectModel.HANDLE_OFFSET, model.encode(oop));
      UNSAFE.putLong(null, oop, body);
      UNSAFE.putLong(null, oop + Long.BYTES, model.klassPointer(klassId));
    }
  }
}
