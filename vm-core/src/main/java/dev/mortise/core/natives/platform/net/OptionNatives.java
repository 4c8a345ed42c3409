package dev.mortise.core.natives.platform.net;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.Oop;

/** Socket options: those of {@code Net}, and the extended ones of {@code LinuxSocketOptions}. */
public final class OptionNatives {
  private static final int SO_SNDBUF = 7;
  private static final int SO_RCVBUF = 8;
  private static final int SO_LINGER = 13;
  private static final int SO_PEERCRED = 17;
  private static final int SO_INCOMING_NAPI_ID = 56;
  private static final int IP_TOS = 1;
  private static final int IP_MTU_DISCOVER = 10;
  private static final int IPV6_MTU_DISCOVER = 23;
  private static final int PMTUDISC_DONT = 0;
  private static final int PMTUDISC_DO = 2;
  private static final int TCP_KEEPIDLE = 4;
  private static final int TCP_KEEPINTVL = 5;
  private static final int TCP_KEEPCNT = 6;
  private static final int TCP_QUICKACK = 12;
  private static final int SERVICE_BITS = 0xfe;

  private final Descriptors descriptors;

  public OptionNatives(Vm vm) {
    descriptors = vm.part(Descriptors.class);
  }

  @Native
  public int getIntOption0(@Oop long socket, boolean convert, int level, int option) {
    int fd = descriptors.of(socket);
    if (level == Sockets.SOL_SOCKET && option == SO_LINGER) {
      int[] onAndSeconds = Sockets.getOption(fd, level, option, 2);
      return onAndSeconds[0] != 0 ? onAndSeconds[1] : -1;
    }
    // Linux doubles a buffer's size, to leave room for its own records.
    boolean doubled =
        convert && level == Sockets.SOL_SOCKET && (option == SO_SNDBUF || option == SO_RCVBUF);
    return Sockets.getOption(fd, level, option) / (doubled ? 2 : 1);
  }

  @Native
  public void setIntOption0(
      @Oop long socket, boolean convert, int level, int option, int value, boolean ipv6) {
    int fd = descriptors.of(socket);
    if (level == Sockets.SOL_SOCKET && option == SO_LINGER) {
      Sockets.setOption(fd, level, option, value >= 0 ? 1 : 0, Math.max(value, 0));
    } else if (convert && level == Sockets.IPPROTO_IP && option == IP_TOS) {
      Sockets.setOption(fd, level, option, value & SERVICE_BITS);
    } else {
      Sockets.setOption(fd, level, option, value);
    }
  }

  @Native
  public void setTcpKeepAliveProbes0(int fd, int count) {
    Sockets.setOption(fd, Sockets.IPPROTO_TCP, TCP_KEEPCNT, count);
  }

  @Native
  public int getTcpKeepAliveProbes0(int fd) {
    return Sockets.getOption(fd, Sockets.IPPROTO_TCP, TCP_KEEPCNT);
  }

  @Native
  public void setTcpKeepAliveTime0(int fd, int seconds) {
    Sockets.setOption(fd, Sockets.IPPROTO_TCP, TCP_KEEPIDLE, seconds);
  }

  @Native
  public int getTcpKeepAliveTime0(int fd) {
    return Sockets.getOption(fd, Sockets.IPPROTO_TCP, TCP_KEEPIDLE);
  }

  @Native
  public void setTcpKeepAliveIntvl0(int fd, int seconds) {
    Sockets.setOption(fd, Sockets.IPPROTO_TCP, TCP_KEEPINTVL, seconds);
  }

  @Native
  public int getTcpKeepAliveIntvl0(int fd) {
    return Sockets.getOption(fd, Sockets.IPPROTO_TCP, TCP_KEEPINTVL);
  }

  @Native
  public void setQuickAck0(int fd, boolean on) {
    Sockets.setOption(fd, Sockets.IPPROTO_TCP, TCP_QUICKACK, on ? 1 : 0);
  }

  @Native
  public boolean getQuickAck0(int fd) {
    return Sockets.getOption(fd, Sockets.IPPROTO_TCP, TCP_QUICKACK) != 0;
  }

  @Native
  public void setIpDontFragment0(int fd, boolean on, boolean ipv6) {
    int discovery = on ? PMTUDISC_DO : PMTUDISC_DONT;
    if (ipv6) {
      Sockets.setOption(fd, Sockets.IPPROTO_IPV6, IPV6_MTU_DISCOVER, discovery);
    }
    Sockets.setOption(fd, Sockets.IPPROTO_IP, IP_MTU_DISCOVER, discovery);
  }

  @Native
  public boolean getIpDontFragment0(int fd, boolean ipv6) {
    int discovery =
        ipv6
            ? Sockets.getOption(fd, Sockets.IPPROTO_IPV6, IPV6_MTU_DISCOVER)
            : Sockets.getOption(fd, Sockets.IPPROTO_IP, IP_MTU_DISCOVER);
    return discovery == PMTUDISC_DO;
  }

  /** The peer's user in the upper half, and its group in the lower. */
  @Native
  public long getSoPeerCred0(int fd) {
    int[] processUserGroup = Sockets.getOption(fd, Sockets.SOL_SOCKET, SO_PEERCRED, 3);
    if (processUserGroup[1] == -1) {
      Errno.check(-Errno.ENOTCONN, Sockets.SOCKET_EXCEPTION);
    }
    return (long) processUserGroup[1] << Integer.SIZE | Integer.toUnsignedLong(processUserGroup[2]);
  }

  @Native
  public int getIncomingNapiId0(int fd) {
    return Sockets.getOption(fd, Sockets.SOL_SOCKET, SO_INCOMING_NAPI_ID);
  }

  @Native
  public boolean keepAliveOptionsSupported0() {
    return isKnown(Sockets.IPPROTO_TCP, TCP_KEEPIDLE);
  }

  @Native
  public boolean quickAckSupported0() {
    return isKnown(Sockets.IPPROTO_TCP, TCP_QUICKACK);
  }

  @Native
  public boolean incomingNapiIdSupported0() {
    return isKnown(Sockets.SOL_SOCKET, SO_INCOMING_NAPI_ID);
  }

  private static boolean isKnown(int level, int option) {
    long fd = C.SOCKET.call(Sockets.AF_INET, Sockets.SOCK_STREAM, 0);
    try (Scratch scratch = new Scratch()) {
      return C.GETSOCKOPT.call(fd, level, option, scratch.ints(0), scratch.ints(Integer.BYTES))
          == 0;
    } finally {
      C.CLOSE.call(fd);
    }
  }
}
