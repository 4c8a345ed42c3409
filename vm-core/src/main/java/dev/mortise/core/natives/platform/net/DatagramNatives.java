package dev.mortise.core.natives.platform.net;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.IoStatus;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;

/** {@code DatagramChannelImpl} and {@code DatagramDispatcher}. */
public final class DatagramNatives {
  private static final int MAX_PACKET_BYTES = 65536;

  private final Descriptors descriptors;

  public DatagramNatives(Vm vm) {
    descriptors = vm.part(Descriptors.class);
  }

  @Native
  public int receive0(
      JavaThread self, @Oop long socket, long buffer, int count, long sender, boolean connected) {
    int fd = descriptors.of(socket);
    try (Scratch scratch = new Scratch()) {
      long senderBytes = scratch.ints(SocketAddress.IPV6_BYTES);
      long result;
      do {
        result = C.RECVFROM.block(self, fd, buffer, count, 0, sender, senderBytes);
      } while (result == -Errno.ECONNREFUSED && !connected);
      return status(result);
    }
  }

  @Native
  public int send0(
      JavaThread self, @Oop long socket, long buffer, int count, long target, int targetBytes) {
    int bytes = Math.min(count, MAX_PACKET_BYTES);
    return status(
        C.SENDTO.block(self, descriptors.of(socket), buffer, bytes, 0, target, targetBytes));
  }

  @Native
  public int read0(JavaThread self, @Oop long socket, long buffer, int count) {
    return status(C.RECV.block(self, descriptors.of(socket), buffer, count, 0));
  }

  @Native
  public long readv0(JavaThread self, @Oop long socket, long vector, int count) {
    return status(C.READV.block(self, descriptors.of(socket), vector, count));
  }

  @Native
  public int write0(JavaThread self, @Oop long socket, long buffer, int count) {
    return status(C.SEND.block(self, descriptors.of(socket), buffer, count, 0));
  }

  @Native
  public long writev0(JavaThread self, @Oop long socket, long vector, int count) {
    return status(C.WRITEV.block(self, descriptors.of(socket), vector, count));
  }

  /** Connecting to an address of no family undoes a connection. */
  @Native
  public void disconnect0(@Oop long socket, boolean ipv6) {
    try (Scratch scratch = new Scratch()) {
      int bytes = SocketAddress.IPV6_BYTES;
      Sockets.check(C.CONNECT.call(descriptors.of(socket), scratch.zeroed(bytes), bytes));
    }
  }

  @Native
  public void dup0(JavaThread self, @Oop long from, @Oop long to) {
    Errno.checkIo(C.DUP2.restart(self, descriptors.of(from), descriptors.of(to)));
  }

  private static int status(long result) {
    if (result == -Errno.ECONNREFUSED) {
      throw GuestThrow.of("java/net/PortUnreachableException", null);
    }
    return (int) (IoStatus.isRetryable(result) ? IoStatus.of(result) : Sockets.check(result));
  }
}
