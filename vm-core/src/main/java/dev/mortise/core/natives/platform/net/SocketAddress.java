package dev.mortise.core.natives.platform.net;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.CStrings;
import dev.mortise.core.natives.platform.posix.Scratch;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A {@code struct sockaddr} of any family in native memory.
 *
 * @param lengthAddress where its length is, for the calls that fill it in
 */
record SocketAddress(long address, long lengthAddress) {
  static final int IPV4_BYTES = 16;
  static final int IPV6_BYTES = 28;
  static final int PORT = 2;
  static final int IPV4_ADDRESS = 4;
  static final int IPV6_FLOW = 4;
  static final int IPV6_ADDRESS = 8;
  static final int IPV6_SCOPE = 24;

  private static final int PATH = 2;
  private static final int UNIX_BYTES = 110;
  private static final byte[] IPV4_MAPPED = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1};

  /** Room for the kernel to write an address. */
  static SocketAddress empty(Scratch scratch) {
    return new SocketAddress(scratch.zeroed(UNIX_BYTES + 1), scratch.ints(UNIX_BYTES));
  }

  /** The socket's own address, or its peer's, according to the function. */
  static SocketAddress query(Scratch scratch, C function, int fd) {
    SocketAddress found = empty(scratch);
    Sockets.check(function.call(fd, found.address, found.lengthAddress));
    return found;
  }

  static SocketAddress unix(Scratch scratch, byte[] path) {
    if (path.length + 1 >= UNIX_BYTES - PATH) {
      throw GuestThrow.of(Sockets.SOCKET_EXCEPTION, "Unix domain path too long");
    }
    SocketAddress made = create(scratch, Sockets.AF_UNIX, UNIX_BYTES);
    CStrings.put(made.address + PATH, path, path.length);
    return made;
  }

  /** For an IPv6 socket an IPv4 address is mapped, except for the wildcard, which stays one. */
  static SocketAddress inet(Scratch scratch, boolean ipv6, byte[] host, int scope, int port) {
    SocketAddress made;
    if (!ipv6) {
      if (host.length != Integer.BYTES) {
        throw GuestThrow.of(Sockets.SOCKET_EXCEPTION, "Protocol family unavailable");
      }
      made = create(scratch, Sockets.AF_INET, IPV4_BYTES);
      CStrings.put(made.address + IPV4_ADDRESS, host, host.length);
    } else {
      made = create(scratch, Sockets.AF_INET6, IPV6_BYTES);
      if (host.length == Integer.BYTES && ByteBuffer.wrap(host).getInt() != 0) {
        CStrings.put(made.address + IPV6_ADDRESS, IPV4_MAPPED, IPV4_MAPPED.length);
      }
      CStrings.put(made.address + IPV6_SCOPE - host.length, host, host.length);
      UNSAFE.putInt(made.address + IPV6_SCOPE, scope);
    }
    UNSAFE.putChar(made.address + PORT, Character.reverseBytes((char) port));
    return made;
  }

  private static SocketAddress create(Scratch scratch, int family, int bytes) {
    SocketAddress made = new SocketAddress(scratch.zeroed(bytes), scratch.ints(bytes));
    UNSAFE.putChar(made.address, (char) family);
    return made;
  }

  int length() {
    return UNSAFE.getInt(lengthAddress);
  }

  int family() {
    return UNSAFE.getChar(address);
  }

  int port() {
    return Character.reverseBytes(UNSAFE.getChar(address + PORT));
  }

  int scope() {
    return family() == Sockets.AF_INET6 ? UNSAFE.getInt(address + IPV6_SCOPE) : 0;
  }

  /** Four bytes for an IPv4 address, even a mapped one, and else sixteen. */
  byte[] host() {
    if (family() == Sockets.AF_INET) {
      return CStrings.bytes(address + IPV4_ADDRESS, Integer.BYTES);
    }
    byte[] host = CStrings.bytes(address + IPV6_ADDRESS, IPV6_SCOPE - IPV6_ADDRESS);
    int prefix = IPV4_MAPPED.length;
    return Arrays.equals(host, 0, prefix, IPV4_MAPPED, 0, prefix)
        ? Arrays.copyOfRange(host, prefix, host.length)
        : host;
  }

  byte[] path() {
    return CStrings.bytes(address + PATH);
  }
}
