package dev.mortise.core.natives.platform.posix;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import java.nio.charset.Charset;
import jdk.internal.misc.Unsafe;

/** Reads C's strings and bytes. */
public final class CStrings {
  /** The encoding of file names, arguments and messages, which guest and host share. */
  public static final Charset ENCODING = Charset.forName(System.getProperty("sun.jnu.encoding"));

  private CStrings() {}

  public static String text(long address) {
    return new String(bytes(address), ENCODING);
  }

  /** The bytes before the terminating zero. */
  public static byte[] bytes(long address) {
    int length = 0;
    while (UNSAFE.getByte(address + length) != 0) {
      length++;
    }
    return bytes(address, length);
  }

  public static byte[] bytes(long address, int length) {
    byte[] bytes = new byte[length];
    UNSAFE.copyMemory(null, address, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, length);
    return bytes;
  }

  public static void put(long address, byte[] bytes, int length) {
    UNSAFE.copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, address, length);
  }
}
