package dev.mortise.core.natives.platform.net;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.ContinuedIn;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.IoStatus;
import dev.mortise.core.natives.platform.posix.Poll;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;

/**
 * The part of {@code Net} that opens, connects and waits for sockets; and {@code
 * UnixDomainSockets}.
 */
@ContinuedIn({
  OptionNatives.class,
  MulticastNatives.class,
  LayoutNatives.class,
  ProtocolNatives.class
})
public final class SocketNatives {
  private static final int SO_REUSEADDR = 2;
  private static final int IP_MULTICAST_ALL = 49;
  private static final int IPV6_MULTICAST_HOPS = 18;
  private static final int IPV6_V6ONLY = 26;
  private static final int IPV6_MULTICAST_ALL = 29;
  private static final int MSG_OOB = 1;

  private final Vm vm;
  private final Descriptors descriptors;
  private final InetAddresses addresses;
  private final ProtocolNatives protocols;

  public SocketNatives(Vm vm) {
    this.vm = vm;
    descriptors = vm.part(Descriptors.class);
    addresses = new InetAddresses(vm);
    protocols = vm.part(ProtocolNatives.class);
  }

  @Native
  public int socket0(
      JavaThread self, boolean preferIpv6, boolean stream, boolean reuse, boolean fastLoopback) {
    boolean ipv6 = preferIpv6 && protocols.usesIpv6(self);
    int fd =
        open(
            ipv6 ? Sockets.AF_INET6 : Sockets.AF_INET,
            stream ? Sockets.SOCK_STREAM : Sockets.SOCK_DGRAM);
    if (ipv6) {
      Sockets.setOption(fd, Sockets.IPPROTO_IPV6, IPV6_V6ONLY, 0);
    }
    if (reuse) {
      Sockets.setOption(fd, Sockets.SOL_SOCKET, SO_REUSEADDR, 1);
    }
    if (!stream) {
      // Receive only from groups that this socket joined, on kernels that know the option.
      Sockets.trySetOption(fd, Sockets.IPPROTO_IP, IP_MULTICAST_ALL, 0);
    }
    if (!stream && ipv6) {
      Sockets.trySetOption(fd, Sockets.IPPROTO_IPV6, IPV6_MULTICAST_ALL, 0);
      Sockets.setOption(fd, Sockets.IPPROTO_IPV6, IPV6_MULTICAST_HOPS, 1);
    }
    return fd;
  }

  @Native("socket0")
  public int openUnix() {
    return open(Sockets.AF_UNIX, Sockets.SOCK_STREAM);
  }

  @Native("init")
  public boolean hasUnixSockets() {
    return Sockets.hasFamily(Sockets.AF_UNIX);
  }

  private int open(int family, int type) {
    return descriptors.own(Sockets.check(C.SOCKET.call(family, type, 0)));
  }

  @Native
  public void bind0(
      JavaThread self,
      Handle socket,
      boolean preferIpv6,
      boolean exclusive,
      Handle host,
      int port) {
    try (Scratch scratch = new Scratch()) {
      Sockets.check(call(self, C.BIND, socket, inet(self, scratch, preferIpv6, host, port)));
    }
  }

  @Native("bind0")
  public void bindUnix(JavaThread self, Handle socket, byte[] path) {
    try (Scratch scratch = new Scratch()) {
      Sockets.check(call(self, C.BIND, socket, SocketAddress.unix(scratch, path)));
    }
  }

  @Native
  public int connect0(JavaThread self, boolean preferIpv6, Handle socket, Handle host, int port) {
    try (Scratch scratch = new Scratch()) {
      return Sockets.connected(
          call(self, C.CONNECT, socket, inet(self, scratch, preferIpv6, host, port)));
    }
  }

  @Native("connect0")
  public int connectUnix(JavaThread self, Handle socket, byte[] path) {
    try (Scratch scratch = new Scratch()) {
      return Sockets.connected(call(self, C.CONNECT, socket, SocketAddress.unix(scratch, path)));
    }
  }

  private SocketAddress inet(
      JavaThread self, Scratch scratch, boolean preferIpv6, Handle host, int port) {
    boolean ipv6 = preferIpv6 && protocols.usesIpv6(self);
    return SocketAddress.inet(
        scratch, ipv6, addresses.host(host.oop()), addresses.scope(host.oop()), port);
  }

  private long call(JavaThread self, C function, Handle socket, SocketAddress address) {
    return function.block(self, descriptors.of(socket.oop()), address.address(), address.length());
  }

  @Native
  public void listen(@Oop long socket, int backlog) {
    Sockets.check(C.LISTEN.call(descriptors.of(socket), backlog));
  }

  /** Stores the peer's address: a path's bytes, or an {@code InetSocketAddress}. */
  @Native({"accept", "accept0"})
  public int accept(JavaThread self, @Oop long server, Handle socket, Handle peerHolder) {
    int fd = descriptors.of(server);
    try (Scratch scratch = new Scratch()) {
      SocketAddress peer = SocketAddress.empty(scratch);
      long accepted;
      do {
        accepted = descriptors.own(C.ACCEPT.block(self, fd, peer.address(), peer.lengthAddress()));
      } while (accepted == -Errno.ECONNABORTED);
      if (accepted < 0) {
        return (int) IoStatus.of(accepted);
      }
      descriptors.set(socket.oop(), (int) accepted);
      long address = toGuest(self, peer);
      vm.model().putElement(peerHolder.oop(), 0, address);
      return 1;
    }
  }

  private @Oop long toGuest(JavaThread self, SocketAddress address) {
    if (address.family() == Sockets.AF_UNIX) {
      return vm.objects().newBytes(self, address.path());
    }
    Handle host = addresses.create(self, null, address);
    JavaClass type = vm.bootClass(self, "java/net/InetSocketAddress");
    return vm.construct(self, type, "(Ljava/net/InetAddress;I)V", host, address.port()).oop();
  }

  /** The guest's constants for the directions are those of C. */
  @Native
  public void shutdown(@Oop long socket, int direction) {
    long result = C.SHUTDOWN.call(descriptors.of(socket), direction);
    if (result != -Errno.ENOTCONN) {
      Sockets.check(result);
    }
  }

  @Native
  public int localPort(@Oop long socket) {
    return port(C.GETSOCKNAME, descriptors.of(socket));
  }

  @Native
  public int remotePort(@Oop long socket) {
    return port(C.GETPEERNAME, descriptors.of(socket));
  }

  static int port(C function, int fd) {
    try (Scratch scratch = new Scratch()) {
      return SocketAddress.query(scratch, function, fd).port();
    }
  }

  @Native
  public @Oop long localInetAddress(JavaThread self, @Oop long socket) {
    return host(self, C.GETSOCKNAME, descriptors.of(socket));
  }

  @Native
  public @Oop long remoteInetAddress(JavaThread self, @Oop long socket) {
    return host(self, C.GETPEERNAME, descriptors.of(socket));
  }

  private @Oop long host(JavaThread self, C function, int fd) {
    try (Scratch scratch = new Scratch()) {
      return addresses.create(self, null, SocketAddress.query(scratch, function, fd)).oop();
    }
  }

  @Native
  public byte[] localAddress0(@Oop long socket) {
    try (Scratch scratch = new Scratch()) {
      return SocketAddress.query(scratch, C.GETSOCKNAME, descriptors.of(socket)).path();
    }
  }

  @Native
  public int poll(JavaThread self, @Oop long socket, int events, long millis) {
    return poll(self, descriptors.of(socket), events, millis);
  }

  private static int poll(JavaThread self, int fd, int events, long millis) {
    long result = Poll.await(self, fd, events, millis);
    return result == -Errno.EINTR ? 0 : (int) Sockets.check(result);
  }

  @Native
  public boolean pollConnect(JavaThread self, @Oop long socket, long millis) {
    int fd = descriptors.of(socket);
    int events = poll(self, fd, Poll.OUT, millis);
    if (events != 0) {
      checkConnect(fd);
      Sockets.check((events & Poll.HANG_UP) != 0 ? -Errno.ENOTCONN : 0);
    }
    return events != 0;
  }

  @Native
  public void checkConnect(int fd) {
    Sockets.check(Sockets.pendingError(fd));
  }

  @Native
  public int available(@Oop long socket) {
    return (int) Sockets.check(Descriptors.queued(descriptors.of(socket)));
  }

  @Native
  public int sendOOB(JavaThread self, @Oop long socket, byte value) {
    try (Scratch scratch = new Scratch()) {
      return (int)
          IoStatus.of(C.SEND.block(self, descriptors.of(socket), scratch.ints(value), 1, MSG_OOB));
    }
  }

  @Native
  public boolean discardOOB(JavaThread self, @Oop long socket) {
    try (Scratch scratch = new Scratch()) {
      long result = C.RECV.restart(self, descriptors.of(socket), scratch.buffer(1), 1, MSG_OOB);
      return result != -Errno.EAGAIN && Errno.checkIo(result) > 0;
    }
  }
}
