package dev.mortise.core.natives.platform.posix;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.error.GuestThrow;
import org.jspecify.annotations.Nullable;

/** Native memory for the arguments and results of one native. It does not move, as objects do. */
public final class Scratch implements AutoCloseable {
  /** Each block starts with the address of the one before it, padded to malloc's alignment. */
  private static final int LINK_BYTES = 16;

  private long newest;

  /** Memory with undefined content. */
  public long buffer(long bytes) {
    long block;
    try {
      block = UNSAFE.allocateMemory(LINK_BYTES + bytes);
    } catch (OutOfMemoryError e) {
      throw GuestThrow.outOfMemory("Unable to allocate " + bytes + " bytes");
    }
    UNSAFE.putLong(block, newest);
    newest = block;
    return block + LINK_BYTES;
  }

  public long zeroed(long bytes) {
    long address = buffer(bytes);
    UNSAFE.setMemory(address, bytes, (byte) 0);
    return address;
  }

  public long ints(int... values) {
    long address = buffer((long) Integer.BYTES * values.length);
    for (int i = 0; i < values.length; i++) {
      UNSAFE.putInt(address + (long) Integer.BYTES * i, values[i]);
    }
    return address;
  }

  public long longs(long... values) {
    long address = buffer((long) Long.BYTES * values.length);
    for (int i = 0; i < values.length; i++) {
      UNSAFE.putLong(address + (long) Long.BYTES * i, values[i]);
    }
    return address;
  }

  /** The bytes, and a zero after them. */
  public long string(byte[] bytes) {
    long address = zeroed(bytes.length + 1L);
    CStrings.put(address, bytes, bytes.length);
    return address;
  }

  public long string(@Nullable String text) {
    if (text == null) {
      throw GuestThrow.nullPointer();
    }
    return string(text.getBytes(CStrings.ENCODING));
  }

  @Override
  public void close() {
    while (newest != 0) {
      long block = newest;
      newest = UNSAFE.getLong(block);
      UNSAFE.freeMemory(block);
    }
  }
}
