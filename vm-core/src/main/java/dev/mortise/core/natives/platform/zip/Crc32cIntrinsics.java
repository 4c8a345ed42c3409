package dev.mortise.core.natives.platform.zip;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.Oop;
import java.util.zip.CRC32C;

/** {@code CRC32C}, by a host checksum that resumes from the guest's value. */
public record Crc32cIntrinsics(GuestObjects objects) {
  private static final long VALUE = UNSAFE.objectFieldOffset(CRC32C.class, "crc");

  public Crc32cIntrinsics(Vm vm) {
    this(vm.objects());
  }

  @Native(leaf = true, intrinsic = true)
  public int updateBytes(int value, @Oop long array, int from, int end) {
    return updateDirectByteBuffer(value, objects.byteRange(array, from, end - from), 0, end - from);
  }

  @Native(leaf = true, intrinsic = true)
  public int updateDirectByteBuffer(int value, long address, int from, int end) {
    CRC32C checksum = new CRC32C();
    UNSAFE.putInt(checksum, VALUE, value);
    checksum.update(RawBytes.at(address + from, end - from));
    return UNSAFE.getInt(checksum, VALUE);
  }
}
