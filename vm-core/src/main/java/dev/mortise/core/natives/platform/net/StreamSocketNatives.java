package dev.mortise.core.natives.platform.net;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.IoStatus;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;

/** {@code SocketDispatcher}: moves bytes through a connection. */
public final class StreamSocketNatives {
  private final Descriptors descriptors;

  public StreamSocketNatives(Vm vm) {
    descriptors = vm.part(Descriptors.class);
  }

  @Native
  public int read0(JavaThread self, @Oop long socket, long buffer, int count) {
    return (int) received(C.READ.block(self, descriptors.of(socket), buffer, count));
  }

  @Native
  public long readv0(JavaThread self, @Oop long socket, long vector, int count) {
    return received(C.READV.block(self, descriptors.of(socket), vector, count));
  }

  @Native
  public int write0(JavaThread self, @Oop long socket, long buffer, int count) {
    return (int) IoStatus.of(C.WRITE.block(self, descriptors.of(socket), buffer, count));
  }

  @Native
  public long writev0(JavaThread self, @Oop long socket, long vector, int count) {
    return IoStatus.of(C.WRITEV.block(self, descriptors.of(socket), vector, count));
  }

  private static long received(long result) {
    if (result == -Errno.ECONNRESET) {
      throw GuestThrow.of("sun/net/ConnectionResetException", "Connection reset");
    }
    return IoStatus.ofRead(result);
  }
}
