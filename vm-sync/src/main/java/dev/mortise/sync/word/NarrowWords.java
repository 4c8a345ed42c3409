package dev.mortise.sync.word;

import static dev.mortise.heap.memory.Memory.UNSAFE;

/** Unsigned 32-bit words in native memory: the marks of the {@code classic32} header. */
public record NarrowWords() implements Words {
  @Override
  public long get(long address) {
    return Integer.toUnsignedLong(UNSAFE.getInt(null, address));
  }

  @Override
  public long getVolatile(long address) {
    return Integer.toUnsignedLong(UNSAFE.getIntVolatile(null, address));
  }

  @Override
  public void set(long address, long value) {
    UNSAFE.putInt(null, address, (int) value);
  }

  @Override
  public void setRelease(long address, long value) {
    UNSAFE.putIntRelease(null, address, (int) value);
  }

  @Override
  public void setVolatile(long address, long value) {
    UNSAFE.putIntVolatile(null, address, (int) value);
  }

  @Override
  public boolean compareAndSet(long address, long expected, long value) {
    return UNSAFE.compareAndSetInt(null, address, (int) expected, (int) value);
  }

  @Override
  public long getAndSet(long address, long value) {
    return Integer.toUnsignedLong(UNSAFE.getAndSetInt(null, address, (int) value));
  }

  @Override
  public long getAndAdd(long address, long delta) {
    return Integer.toUnsignedLong(UNSAFE.getAndAddInt(null, address, (int) delta));
  }
}
