package dev.mortise.core.natives.platform.zip;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.Oop;
import java.util.zip.Adler32;

/** {@code Adler32}, by a host checksum that resumes from the guest's value. */
public final class Adler32Natives {
  private static final long VALUE = UNSAFE.objectFieldOffset(Adler32.class, "adler");

  private final GuestObjects objects;

  public Adler32Natives(Vm vm) {
    objects = vm.objects();
  }

  @Native(leaf = true)
  public int update(int value, int oneByte) {
    Adler32 checksum = resume(value);
    checksum.update(oneByte);
    return (int) checksum.getValue();
  }

  @Native(leaf = true)
  public int updateBytes(int value, @Oop long array, int from, int count) {
    return updateByteBuffer(value, objects.byteRange(array, from, count), 0, count);
  }

  @Native(leaf = true)
  public int updateByteBuffer(int value, long address, int from, int count) {
    Adler32 checksum = resume(value);
    checksum.update(RawBytes.at(address + from, count));
    return (int) checksum.getValue();
  }

  private static Adler32 resume(int value) {
    Adler32 checksum = new Adler32();
    UNSAFE.putInt(checksum, VALUE, value);
    return checksum;
  }
}
