package dev.mortise.core.natives.platform.net;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

/** {@code InheritedChannel}: a socket that the process was given as its standard input. */
public final class InheritedChannelNatives {
  private static final int UNKNOWN = -1;
  private static final int SO_TYPE = 3;
  private static final int GUEST_AF_INET = 1;
  private static final int GUEST_AF_INET6 = 2;
  private static final int GUEST_AF_UNIX = 3;

  private final Descriptors descriptors;
  private final InetAddresses addresses;

  public InheritedChannelNatives(Vm vm) {
    descriptors = vm.part(Descriptors.class);
    addresses = new InetAddresses(vm);
  }

  @Native
  public int dup(int fd) {
    return descriptors.own(Errno.checkIo(C.DUP.call(fd)));
  }

  @Native
  public void dup2(int from, int to) {
    Errno.checkIo(C.DUP2.call(from, descriptors.forKernel(to)));
  }

  /** The guest's modes are those of C. */
  @Native
  public int open0(JavaThread self, String path, int mode) {
    try (Scratch scratch = new Scratch()) {
      return descriptors.own(Errno.checkIo(C.OPEN.restart(self, scratch.string(path), mode)));
    }
  }

  @Native
  public void close0(JavaThread self, int fd) {
    Errno.checkIo(descriptors.close(self, fd));
  }

  @Native
  public int soType0(int fd) {
    return addressFamily(fd) == UNKNOWN
        ? UNKNOWN
        : Sockets.getOption(fd, Sockets.SOL_SOCKET, SO_TYPE);
  }

  @Native
  public int addressFamily(int fd) {
    return switch (family(C.GETSOCKNAME, fd)) {
      case Sockets.AF_INET -> GUEST_AF_INET;
      case Sockets.AF_INET6 -> GUEST_AF_INET6;
      case Sockets.AF_UNIX -> GUEST_AF_UNIX;
      default -> UNKNOWN;
    };
  }

  @Native
  public boolean isConnected(int fd) {
    return family(C.GETPEERNAME, fd) != UNKNOWN;
  }

  private static int family(C function, int fd) {
    try (Scratch scratch = new Scratch()) {
      SocketAddress found = SocketAddress.empty(scratch);
      return function.call(fd, found.address(), found.lengthAddress()) < 0
          ? UNKNOWN
          : found.family();
    }
  }

  @Native
  public @Oop long inetPeerAddress0(JavaThread self, int fd) {
    try (Scratch scratch = new Scratch()) {
      return isConnected(fd)
          ? addresses.create(self, null, SocketAddress.query(scratch, C.GETPEERNAME, fd)).oop()
          : Oops.NULL;
    }
  }

  @Native
  public byte[] unixPeerAddress0(int fd) {
    try (Scratch scratch = new Scratch()) {
      return SocketAddress.query(scratch, C.GETPEERNAME, fd).path();
    }
  }

  @Native
  public int peerPort0(int fd) {
    return isConnected(fd) ? SocketNatives.port(C.GETPEERNAME, fd) : UNKNOWN;
  }
}
