package dev.mortise.core.natives.platform.net;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.Poll;

/** The facts about Linux that {@code Net} and {@code NativeSocketAddress} ask for. */
public final class LayoutNatives {
  private static final int NOT_NEEDED = -1;

  private LayoutNatives() {}

  @Native({
    "isReusePortAvailable0",
    "shouldSetBothIPv4AndIPv6Options0",
    "canIPv6SocketJoinIPv4Group0",
    "canUseIPv6OptionsWithIPv4LocalAddress0"
  })
  public static boolean trueOnLinux() {
    return true;
  }

  @Native({"shouldShutdownWriteBeforeClose0", "canJoin6WithIPv4Group0"})
  public static boolean falseOnLinux() {
    return false;
  }

  @Native
  public static int isExclusiveBindAvailable() {
    return NOT_NEEDED;
  }

  @Native
  public static short pollinValue() {
    return Poll.IN;
  }

  @Native({"polloutValue", "pollconnValue"})
  public static short polloutValue() {
    return Poll.OUT;
  }

  @Native
  public static short pollerrValue() {
    return Poll.ERROR;
  }

  @Native
  public static short pollhupValue() {
    return Poll.HANG_UP;
  }

  @Native
  public static short pollnvalValue() {
    return Poll.INVALID;
  }

  @Native("AFINET")
  public static int ipv4Family() {
    return Sockets.AF_INET;
  }

  @Native("AFINET6")
  public static int ipv6Family() {
    return Sockets.AF_INET6;
  }

  @Native
  public static int sizeofSockAddr4() {
    return SocketAddress.IPV4_BYTES;
  }

  @Native
  public static int sizeofSockAddr6() {
    return SocketAddress.IPV6_BYTES;
  }

  @Native
  public static int sizeofFamily() {
    return Short.BYTES;
  }

  @Native
  public static int offsetFamily() {
    return 0;
  }

  @Native({"offsetSin4Port", "offsetSin6Port"})
  public static int offsetPort() {
    return SocketAddress.PORT;
  }

  @Native
  public static int offsetSin4Addr() {
    return SocketAddress.IPV4_ADDRESS;
  }

  @Native
  public static int offsetSin6Addr() {
    return SocketAddress.IPV6_ADDRESS;
  }

  @Native
  public static int offsetSin6ScopeId() {
    return SocketAddress.IPV6_SCOPE;
  }

  @Native
  public static int offsetSin6FlowInfo() {
    return SocketAddress.IPV6_FLOW;
  }
}
