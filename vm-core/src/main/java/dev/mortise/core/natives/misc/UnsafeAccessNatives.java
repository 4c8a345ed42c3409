package dev.mortise.core.natives.misc;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;

/**
 * Unsafe's loads, stores and atomics. Each turns (object, offset) into an address and uses it with
 * no poll in between; with a null object the offset is the address. A record, so that compiled code
 * folds the object model.
 */
public record UnsafeAccessNatives(ObjectModel model) {
  public UnsafeAccessNatives(Vm vm) {
    this(vm.model());
  }

  @Native(leaf = true)
  public boolean getBoolean(@Oop long base, long offset) {
    return UNSAFE.getBoolean(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putBoolean(@Oop long base, long offset, boolean value) {
    UNSAFE.putBoolean(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public boolean getBooleanVolatile(@Oop long base, long offset) {
    return UNSAFE.getBooleanVolatile(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putBooleanVolatile(@Oop long base, long offset, boolean value) {
    UNSAFE.putBooleanVolatile(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public byte getByte(@Oop long base, long offset) {
    return UNSAFE.getByte(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putByte(@Oop long base, long offset, byte value) {
    UNSAFE.putByte(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public byte getByteVolatile(@Oop long base, long offset) {
    return UNSAFE.getByteVolatile(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putByteVolatile(@Oop long base, long offset, byte value) {
    UNSAFE.putByteVolatile(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public short getShort(@Oop long base, long offset) {
    return UNSAFE.getShort(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putShort(@Oop long base, long offset, short value) {
    UNSAFE.putShort(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public short getShortVolatile(@Oop long base, long offset) {
    return UNSAFE.getShortVolatile(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putShortVolatile(@Oop long base, long offset, short value) {
    UNSAFE.putShortVolatile(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public char getChar(@Oop long base, long offset) {
    return UNSAFE.getChar(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putChar(@Oop long base, long offset, char value) {
    UNSAFE.putChar(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public char getCharVolatile(@Oop long base, long offset) {
    return UNSAFE.getCharVolatile(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putCharVolatile(@Oop long base, long offset, char value) {
    UNSAFE.putCharVolatile(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public int getInt(@Oop long base, long offset) {
    return UNSAFE.getInt(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putInt(@Oop long base, long offset, int value) {
    UNSAFE.putInt(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public int getIntVolatile(@Oop long base, long offset) {
    return UNSAFE.getIntVolatile(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putIntVolatile(@Oop long base, long offset, int value) {
    UNSAFE.putIntVolatile(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public long getLong(@Oop long base, long offset) {
    return UNSAFE.getLong(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putLong(@Oop long base, long offset, long value) {
    UNSAFE.putLong(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public long getLongVolatile(@Oop long base, long offset) {
    return UNSAFE.getLongVolatile(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putLongVolatile(@Oop long base, long offset, long value) {
    UNSAFE.putLongVolatile(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public float getFloat(@Oop long base, long offset) {
    return UNSAFE.getFloat(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putFloat(@Oop long base, long offset, float value) {
    UNSAFE.putFloat(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public float getFloatVolatile(@Oop long base, long offset) {
    return UNSAFE.getFloatVolatile(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putFloatVolatile(@Oop long base, long offset, float value) {
    UNSAFE.putFloatVolatile(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public double getDouble(@Oop long base, long offset) {
    return UNSAFE.getDouble(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putDouble(@Oop long base, long offset, double value) {
    UNSAFE.putDouble(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public double getDoubleVolatile(@Oop long base, long offset) {
    return UNSAFE.getDoubleVolatile(null, model.address(base, offset));
  }

  @Native(leaf = true)
  public void putDoubleVolatile(@Oop long base, long offset, double value) {
    UNSAFE.putDoubleVolatile(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public boolean compareAndSetInt(@Oop long base, long offset, int expected, int value) {
    return UNSAFE.compareAndSetInt(null, model.address(base, offset), expected, value);
  }

  @Native(leaf = true)
  public int compareAndExchangeInt(@Oop long base, long offset, int expected, int value) {
    return UNSAFE.compareAndExchangeInt(null, model.address(base, offset), expected, value);
  }

  @Native(leaf = true, intrinsic = true)
  public int getAndAddInt(@Oop long base, long offset, int delta) {
    return UNSAFE.getAndAddInt(null, model.address(base, offset), delta);
  }

  @Native(
      value = {"putIntRelease", "putIntOpaque"},
      leaf = true,
      intrinsic = true)
  public void putIntRelease(@Oop long base, long offset, int value) {
    UNSAFE.putIntRelease(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public boolean compareAndSetLong(@Oop long base, long offset, long expected, long value) {
    return UNSAFE.compareAndSetLong(null, model.address(base, offset), expected, value);
  }

  @Native(leaf = true)
  public long compareAndExchangeLong(@Oop long base, long offset, long expected, long value) {
    return UNSAFE.compareAndExchangeLong(null, model.address(base, offset), expected, value);
  }

  @Native(leaf = true, intrinsic = true)
  public long getAndAddLong(@Oop long base, long offset, long delta) {
    return UNSAFE.getAndAddLong(null, model.address(base, offset), delta);
  }

  @Native(
      value = {"putLongRelease", "putLongOpaque"},
      leaf = true,
      intrinsic = true)
  public void putLongRelease(@Oop long base, long offset, long value) {
    UNSAFE.putLongRelease(null, model.address(base, offset), value);
  }

  @Native(leaf = true, intrinsic = true)
  public short getShortUnaligned(@Oop long base, long offset) {
    return UNSAFE.getShortUnaligned(null, model.address(base, offset));
  }

  @Native(leaf = true, intrinsic = true)
  public void putShortUnaligned(@Oop long base, long offset, short value) {
    UNSAFE.putShortUnaligned(null, model.address(base, offset), value);
  }

  @Native(leaf = true, intrinsic = true)
  public char getCharUnaligned(@Oop long base, long offset) {
    return UNSAFE.getCharUnaligned(null, model.address(base, offset));
  }

  @Native(leaf = true, intrinsic = true)
  public void putCharUnaligned(@Oop long base, long offset, char value) {
    UNSAFE.putCharUnaligned(null, model.address(base, offset), value);
  }

  @Native(leaf = true, intrinsic = true)
  public int getIntUnaligned(@Oop long base, long offset) {
    return UNSAFE.getIntUnaligned(null, model.address(base, offset));
  }

  @Native(leaf = true, intrinsic = true)
  public void putIntUnaligned(@Oop long base, long offset, int value) {
    UNSAFE.putIntUnaligned(null, model.address(base, offset), value);
  }

  @Native(leaf = true, intrinsic = true)
  public long getLongUnaligned(@Oop long base, long offset) {
    return UNSAFE.getLongUnaligned(null, model.address(base, offset));
  }

  @Native(leaf = true, intrinsic = true)
  public void putLongUnaligned(@Oop long base, long offset, long value) {
    UNSAFE.putLongUnaligned(null, model.address(base, offset), value);
  }

  @Native(leaf = true)
  public @Oop long getReference(@Oop long base, long offset) {
    return model.getRef(base, offset);
  }

  @Native(leaf = true)
  public void putReference(@Oop long base, long offset, @Oop long value) {
    model.putRef(base, offset, value);
  }

  @Native(leaf = true)
  public @Oop long getReferenceVolatile(@Oop long base, long offset) {
    return model.getRefVolatile(base, offset);
  }

  @Native(leaf = true)
  public void putReferenceVolatile(@Oop long base, long offset, @Oop long value) {
    model.putRefVolatile(base, offset, value);
  }

  @Native(
      value = {"putReferenceRelease", "putReferenceOpaque"},
      leaf = true,
      intrinsic = true)
  public void putReferenceRelease(@Oop long base, long offset, @Oop long value) {
    UNSAFE.storeFence();
    model.putRef(base, offset, value);
  }

  @Native(leaf = true)
  public boolean compareAndSetReference(
      @Oop long base, long offset, @Oop long expected, @Oop long value) {
    return model.compareAndExchangeRef(base, offset, expected, value) == expected;
  }

  @Native(leaf = true)
  public @Oop long compareAndExchangeReference(
      @Oop long base, long offset, @Oop long expected, @Oop long value) {
    return model.compareAndExchangeRef(base, offset, expected, value);
  }

  @Native(leaf = true)
  public void fullFence() {
    UNSAFE.fullFence();
  }

  @Native(leaf = true, intrinsic = true)
  public void loadFence() {
    UNSAFE.loadFence();
  }

  @Native(leaf = true, intrinsic = true)
  public void storeFence() {
    UNSAFE.storeFence();
  }

  @Native(leaf = true, intrinsic = true)
  public void storeStoreFence() {
    UNSAFE.storeStoreFence();
  }
}
