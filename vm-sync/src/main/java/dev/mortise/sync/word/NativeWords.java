package dev.mortise.sync.word;

import static dev.mortise.heap.memory.Memory.UNSAFE;

/** Words in native memory. Once inlined, each method is one machine access. */
public record NativeWords() implements Words {
  @Override
  public long get(long address) {
    return UNSAFE.getLong(null, address);
  }

  @Override
  public long getVolatile(long address) {
    return UNSAFE.getLongVolatile(null, address);
  }

  @Override
  public void set(long address, long value) {
    UNSAFE.putLong(null, address, value);
  }

  @Override
  public void setRelease(long address, long value) {
    UNSAFE.putLongRelease(null, address, value);
  }

  @Override
  public void setVolatile(long address, long value) {
    UNSAFE.putLongVolatile(null, address, value);
  }

  @Override
  public boolean compareAndSet(long address, long expected, long value) {
    // The host branches on this comparison at once, but turns compareAndSet's flag into a number.
    return UNSAFE.compareAndExchangeLong(null, address, expected, value) == expected;
  }

  @Override
  public long getAndSet(long address, long value) {
    return UNSAFE.getAndSetLong(null, address, value);
  }

  @Override
  public long getAndAdd(long address, long delta) {
    return UNSAFE.getAndAddLong(null, address, delta);
  }
}
