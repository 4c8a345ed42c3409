package dev.mortise.core.natives.platform.zip;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.Oop;
import java.util.zip.CRC32;

/** {@code CRC32}, by a host checksum that resumes from the guest's value. */
public final class Crc32Natives {
  private static final long VALUE = UNSAFE.objectFieldOffset(CRC32.class, "crc");

  private final GuestObjects objects;

  public Crc32Natives(Vm vm) {
    objects = vm.objects();
  }

  @Native(leaf = true)
  public int update(int value, int oneByte) {
    CRC32 checksum = resume(value);
    checksum.update(oneByte);
    return (int) checksum.getValue();
  }

  @Native(leaf = true)
  public int updateBytes0(int value, @Oop long array, int from, int count) {
    return updateByteBuffer0(value, objects.byteRange(array, from, count), 0, count);
  }

  @Native(leaf = true)
  public int updateByteBuffer0(int value, long address, int from, int count) {
    CRC32 checksum = resume(value);
    checksum.update(RawBytes.at(address + from, count));
    return (int) checksum.getValue();
  }

  private static CRC32 resume(int value) {
    CRC32 checksum = new CRC32();
    UNSAFE.putInt(checksum, VALUE, value);
    return checksum;
  }
}
