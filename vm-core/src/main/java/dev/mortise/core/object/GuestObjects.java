package dev.mortise.core.object;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.gc.Heap;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassTable;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.HandleScope;
import java.util.function.IntToLongFunction;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Allocates guest objects, and reaches the fields of JDK classes by name. Every {@code new...}
 * method may collect, and throws OutOfMemoryError; the others never reach a safepoint.
 */
public record GuestObjects(Heap heap, ObjectModel model, KlassTable klasses, CoreClasses core) {
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 2;

  /** A zeroed instance of an initialised class. */
  public @Oop long newInstance(JavaThread self, JavaClass type) {
    return orExhausted(heap.allocateInstance(self, type));
  }

  public @Oop long newArray(JavaThread self, ArrayKlass type, int length) {
    if (length < 0) {
      throw GuestThrow.negativeArraySize(length);
    }
    if (length > MAX_ARRAY_LENGTH) {
      throw GuestThrow.outOfMemory("Requested array size exceeds VM limit");
    }
    return orExhausted(heap.allocateArray(self, type, length));
  }

  /** An array of a primitive type, or of Object. */
  public @Oop long newArray(JavaThread self, BasicType type, int length) {
    return newArray(self, core.arrayOf(type), length);
  }

  /** Nested arrays, as multianewarray makes them. */
  public @Oop long newMultiArray(JavaThread self, ArrayKlass type, int[] lengths) {
    for (int length : lengths) {
      if (length < 0) {
        throw GuestThrow.negativeArraySize(length);
      }
    }
    return newNested(self, type, lengths, 0);
  }

  private @Oop long newNested(JavaThread self, ArrayKlass type, int[] lengths, int level) {
    if (level == lengths.length - 1) {
      return newArray(self, type, lengths[level]);
    }
    return newArray(
        self,
        type,
        lengths[level],
        _ -> newNested(self, (ArrayKlass) type.component(), lengths, level + 1));
  }

  /** An array of references, whose elements may be allocated as it is filled. */
  public @Oop long newArray(
      JavaThread self, ArrayKlass type, int length, IntToLongFunction element) {
    try (HandleScope _ = self.handleScope()) {
      Handle array = self.handle(newArray(self, type, length));
      for (int i = 0; i < length; i++) {
        try (HandleScope _ = self.handleScope()) {
          long value = element.applyAsLong(i);
          model.putElement(array.oop(), i, value);
        }
      }
      return array.oop();
    }
  }

  public @Oop long newBytes(JavaThread self, byte @Nullable [] bytes) {
    if (bytes == null) {
      return Oops.NULL;
    }
    long array = newArray(self, BasicType.BYTE, bytes.length);
    UNSAFE.copyMemory(
        bytes,
        Unsafe.ARRAY_BYTE_BASE_OFFSET,
        null,
        model.elementAddress(array, BasicType.BYTE, 0),
        bytes.length);
    return array;
  }

  /** A copy of a whole guest byte array. */
  public byte[] bytes(@Oop long array) {
    return bytes(array, 0, model.arrayLength(nonNull(array)));
  }

  /** A copy of part of a guest byte array, with Java's checks. */
  public byte[] bytes(@Oop long array, int from, int count) {
    long source = byteRange(array, from, count);
    byte[] copy = new byte[count];
    UNSAFE.copyMemory(null, source, copy, Unsafe.ARRAY_BYTE_BASE_OFFSET, count);
    return copy;
  }

  /** The address of part of a guest byte array, with Java's checks; dead at the next safepoint. */
  public long byteRange(@Oop long array, int from, int count) {
    int length = model.arrayLength(nonNull(array));
    if (from < 0 || count < 0 || count > length - from) {
      throw GuestThrow.arrayIndex(
          "Array region "
              + from
              + ".."
              + ((long) from + count)
              + " out of bounds for length "
              + length);
    }
    return model.elementAddress(array, BasicType.BYTE, from);
  }

  /** The klass that a Class object stands for. */
  public Klass mirrored(@Oop long mirror) {
    return klasses.get(model.getInt(nonNull(mirror), core.collectorOffsets.mirrorKlassId()));
  }

  /**
   * Reads a field that a JDK class declares, as a register would hold it. Too slow for hot paths.
   */
  public long get(@Oop long object, String field) {
    return get(object, fieldOf(object, field));
  }

  public int getInt(@Oop long object, String field) {
    return (int) get(object, field);
  }

  public void set(@Oop long object, String field, long value) {
    set(object, fieldOf(object, field), value);
  }

  public long getStatic(JavaClass holder, String field) {
    return get(holder.mirror(), holder.field(field));
  }

  public void setStatic(JavaClass holder, String field, long value) {
    set(holder.mirror(), holder.field(field), value);
  }

  private Field fieldOf(@Oop long object, String name) {
    return ((JavaClass) klasses.of(nonNull(object))).field(name);
  }

  /** Reads a field with volatile semantics; the base of a static is its holder's mirror. */
  public long get(@Oop long base, Field field) {
    return load(base, field.offset(), field.type());
  }

  public void set(@Oop long base, Field field, long value) {
    store(base, field.offset(), field.type(), value);
  }

  /** A volatile load of any type. */
  public long load(@Oop long base, long offset, BasicType type) {
    long address = model.address(base, offset);
    return switch (type) {
      case BOOLEAN, BYTE -> UNSAFE.getByteVolatile(null, address);
      case CHAR -> UNSAFE.getCharVolatile(null, address);
      case SHORT -> UNSAFE.getShortVolatile(null, address);
      case INT, FLOAT -> UNSAFE.getIntVolatile(null, address);
      case LONG, DOUBLE -> UNSAFE.getLongVolatile(null, address);
      case OBJECT, VOID -> model.getRefVolatile(base, offset);
    };
  }

  /** A volatile store of any type. */
  public void store(@Oop long base, long offset, BasicType type, long value) {
    long address = model.address(base, offset);
    switch (type) {
      case BOOLEAN -> UNSAFE.putByteVolatile(null, address, (byte) (value & 1));
      case BYTE -> UNSAFE.putByteVolatile(null, address, (byte) value);
      case CHAR, SHORT -> UNSAFE.putShortVolatile(null, address, (short) value);
      case INT, FLOAT -> UNSAFE.putIntVolatile(null, address, (int) value);
      case LONG, DOUBLE -> UNSAFE.putLongVolatile(null, address, value);
      case OBJECT, VOID -> model.putRefVolatile(base, offset, value);
    }
  }

  public static @Oop long nonNull(@Oop long object) {
    if (object == Oops.NULL) {
      throw GuestThrow.nullPointer();
    }
    return object;
  }

  static @Oop long orExhausted(@Oop long allocated) {
    if (allocated == Oops.NULL) {
      throw GuestThrow.outOfMemory("Java heap space");
    }
    return allocated;
  }
}
