package dev.mortise.heap.klass;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.ObjectModel;

/**
 * One raw record for each klass id, with what compiled code must reach by plain loads.
 *
 * <pre>
 *  0 prototype mark
 *  8 element klass id, for an array
 * 12 has a finalizer
 * 14 bias pattern
 * 16 display: the ids of the superclasses and of the klass itself, by depth
 * 64 cache: ids of other known supertypes, each in the slot that its id picks
 * </pre>
 *
 * <p>The cache has many slots so that an object that is cast to two interfaces in turn does not
 * make every processor fight over one word.
 */
public record KlassSpace(long base) {
  static final int RECORD_BYTES = 1 << ObjectModel.KLASS_RECORD_SHIFT;
  static final int DISPLAY_DEPTH = 12;

  private static final int ELEMENT_KLASS = 8;
  private static final int HAS_FINALIZER = 12;
  private static final int BIAS_PATTERN = 14;
  private static final int DISPLAY = 16;
  private static final int CACHE = 64;
  private static final int CACHE_SLOTS = 16;

  public long prototypeMarkAddress(int id) {
    return record(id);
  }

  public long prototypeMark(int id) {
    return UNSAFE.getLong(null, record(id));
  }

  /**
   * The prototype mark if it is biased. Otherwise it has an age, so that one comparison with a mark
   * that has none checks both the epoch and that the class may still be biased.
   */
  public long biasPattern(int id) {
    return UNSAFE.getShort(null, record(id) + BIAS_PATTERN);
  }

  public boolean hasFinalizer(int id) {
    return UNSAFE.getByte(null, record(id) + HAS_FINALIZER) != 0;
  }

  /** The id of an array's component; 0 for any other klass. */
  public int elementKlassId(int id) {
    return UNSAFE.getInt(null, record(id) + ELEMENT_KLASS);
  }

  /**
   * One load and compare. True is certain; false is certain only if the supertype {@linkplain
   * Klass#isPrimary is primary}, and otherwise {@link Klass#isSubtypeOf} decides.
   */
  public boolean isSubtypeQuick(int id, int superId, int checkOffset) {
    return UNSAFE.getInt(null, record(id) + checkOffset) == superId;
  }

  private long record(int id) {
    return base + (long) id * RECORD_BYTES;
  }

  static int displayOffset(int depth) {
    return DISPLAY + depth * Integer.BYTES;
  }

  static int cacheOffset(int superId) {
    return CACHE + (superId & (CACHE_SLOTS - 1)) * Integer.BYTES;
  }

  void setPrototypeMark(int id, long mark) {
    long pattern = MarkWord.isBiased(mark) ? mark : MarkWord.withAge(0, MarkWord.MAX_AGE);
    UNSAFE.putShort(null, record(id) + BIAS_PATTERN, (short) pattern);
    UNSAFE.putLongVolatile(null, record(id), mark);
  }

  void cacheSuper(int id, int superId) {
    if (!isSubtypeQuick(id, superId, cacheOffset(superId))) {
      UNSAFE.putInt(null, record(id) + cacheOffset(superId), superId);
    }
  }

  void fill(Klass klass) {
    long record = record(klass.id());
    // The id may have been another class's.
    UNSAFE.setMemory(record, RECORD_BYTES, (byte) 0);
    for (Klass secondary : klass.secondarySupers) {
      addSuper(record, secondary);
    }
    for (Klass superKlass : klass.superKlasses) {
      addSuper(record, superKlass);
    }
    addSuper(record, klass);
    if (klass instanceof ArrayKlass array) {
      UNSAFE.putInt(null, record + ELEMENT_KLASS, registeredId(array.component()));
    } else if (klass instanceof InstanceKlass instance && instance.hasFinalizer()) {
      UNSAFE.putByte(null, record + HAS_FINALIZER, (byte) 1);
    }
    setPrototypeMark(klass.id(), klass.prototypeMark());
  }

  private static void addSuper(long record, Klass supertype) {
    UNSAFE.putInt(null, record + supertype.superCheckOffset(), registeredId(supertype));
  }

  private static int registeredId(Klass klass) {
    if (klass.id() == 0) {
      throw new IllegalStateException(klass + " must be registered before the types that use it");
    }
    return klass.id();
  }
}
