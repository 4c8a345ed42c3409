package dev.mortise.core.natives.platform.zip;

import dev.mortise.core.object.GuestObjects;
import dev.mortise.heap.oop.Oop;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** Shows raw memory to the host's zlib. A view of a guest array is dead at the next safepoint. */
@SuppressWarnings("restricted")
record RawBytes(GuestObjects objects) {
  private static final MemorySegment ALL_MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  static ByteBuffer at(long address, int count) {
    return ALL_MEMORY.asSlice(address, count).asByteBuffer();
  }

  ByteBuffer of(@Oop long array, int from, int count) {
    return at(objects.byteRange(array, from, count), count);
  }

  /** The outcome of one step of zlib, packed as the guest unpacks it. */
  static long progress(ByteBuffer input, ByteBuffer output, boolean finished) {
    return input.position() | (long) output.position() << 31 | (finished ? 1L << 62 : 0);
  }
}
