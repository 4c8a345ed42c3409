package dev.mortise.core.natives.platform.net;

import dev.mortise.core.meta.Method;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Which versions of IP there are: {@code InetAddress}'s natives, and one of {@code Net}. */
public final class ProtocolNatives {
  private final Vm vm;
  private volatile @Nullable Boolean ipv6;

  public ProtocolNatives(Vm vm) {
    this.vm = vm;
  }

  /** Only sets up JNI. */
  @Native
  public void init() {}

  @Native
  public boolean isIPv4Available() {
    return Sockets.hasFamily(Sockets.AF_INET);
  }

  /** Decided once, since sockets and addresses must agree whatever happens to the property. */
  @Native({"isIPv6Supported", "isIPv6Available0"})
  public boolean usesIpv6(JavaThread self) {
    Boolean known = ipv6;
    if (known == null) {
      Method getBoolean = vm.bootClass(self, "java/lang/Boolean").method("getBoolean");
      known = vm.call(self, getBoolean, "java.net.preferIPv4Stack") == 0 && hasIpv6Address();
      ipv6 = known;
    }
    return known;
  }

  private static boolean hasIpv6Address() {
    try (InputStream addresses = new FileInputStream("/proc/net/if_inet6")) {
      return addresses.read() >= 0 && Sockets.hasFamily(Sockets.AF_INET6);
    } catch (IOException noIpv6) {
      return false;
    }
  }
}
