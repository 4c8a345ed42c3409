package dev.mortise.core.natives.platform.net;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.Blocked;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.CStrings;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code Inet4AddressImpl} and {@code Inet6AddressImpl}: looks up names. */
public final class NameNatives {
  private static final String UNKNOWN_HOST = "java/net/UnknownHostException";
  private static final int WANTS_IPV4 = 1;
  private static final int WANTS_IPV6 = 2;
  private static final int IPV4_FIRST = 4;
  private static final int IPV6_FIRST = 8;
  private static final int MAX_HOST_NAME = 1025;
  private static final int AI_CANONNAME = 2;
  private static final int ADDRINFO_LENGTH = 16;
  private static final int ADDRINFO_ADDRESS = 24;
  private static final int ADDRINFO_NEXT = 40;

  private final Vm vm;
  private final InetAddresses addresses;

  public NameNatives(Vm vm) {
    this.vm = vm;
    addresses = new InetAddresses(vm);
  }

  @Native
  public String getLocalHostName() {
    try (Scratch scratch = new Scratch()) {
      long name = scratch.zeroed(MAX_HOST_NAME + 1);
      return C.GETHOSTNAME.call(name, MAX_HOST_NAME) == 0 ? CStrings.text(name) : "localhost";
    }
  }

  @Native("lookupAllHostAddr")
  public @Oop long lookUpIpv4(JavaThread self, String name) {
    return lookupAllHostAddr(self, name, WANTS_IPV4);
  }

  @Native
  public @Oop long lookupAllHostAddr(JavaThread self, String name, int policy) {
    int family =
        switch (policy & (WANTS_IPV4 | WANTS_IPV6)) {
          case WANTS_IPV4 -> Sockets.AF_INET;
          case WANTS_IPV6 -> Sockets.AF_INET6;
          default -> 0;
        };
    try (Scratch scratch = new Scratch()) {
      long hints =
          scratch.ints(AI_CANONNAME, family, Sockets.SOCK_STREAM, 0, 0, 0, 0, 0, 0, 0, 0, 0);
      long list = scratch.longs(0);
      long result = C.GETADDRINFO.block(self, scratch.string(name), 0, hints, list);
      if (result != 0) {
        throw GuestThrow.of(
            UNKNOWN_HOST, name + ": " + CStrings.text(C.GAI_STRERROR.call(-result)));
      }
      try {
        return vm.newArray(
            self,
            vm.bootClass(self, "java/net/InetAddress"),
            distinct(UNSAFE.getLong(list), policy),
            address -> addresses.create(self, name, address).oop());
      } finally {
        C.FREEADDRINFO.call(UNSAFE.getLong(list));
      }
    }
  }

  private static List<SocketAddress> distinct(long list, int policy) {
    List<SocketAddress> found = new ArrayList<>();
    for (long entry = list; entry != 0; entry = UNSAFE.getLong(entry + ADDRINFO_NEXT)) {
      SocketAddress address =
          new SocketAddress(UNSAFE.getLong(entry + ADDRINFO_ADDRESS), entry + ADDRINFO_LENGTH);
      if (found.stream().noneMatch(earlier -> Arrays.equals(earlier.host(), address.host()))) {
        found.add(address);
      }
    }
    if ((policy & (IPV4_FIRST | IPV6_FIRST)) != 0) {
      int first = (policy & IPV4_FIRST) != 0 ? Sockets.AF_INET : Sockets.AF_INET6;
      found.sort(Comparator.comparing(address -> address.family() != first));
    }
    return found;
  }

  @Native
  public String getHostByAddr(JavaThread self, byte[] host) {
    try (Blocked _ = new Blocked(self)) {
      InetAddress address = InetAddress.getByAddress(host);
      String name = address.getCanonicalHostName();
      if (name.equals(address.getHostAddress())) {
        throw new UnknownHostException();
      }
      return name;
    } catch (UnknownHostException e) {
      throw GuestThrow.of(UNKNOWN_HOST, e.getMessage());
    }
  }

  @Native("isReachable0")
  public boolean isIpv4Reachable(
      JavaThread self, byte[] host, int millis, byte @Nullable [] source, int hops) {
    return isReachable0(self, host, 0, millis, source, hops, 0);
  }

  @Native
  public boolean isReachable0(
      JavaThread self,
      byte[] host,
      int scope,
      int millis,
      byte @Nullable [] source,
      int hops,
      int sourceScope) {
    try (Blocked _ = new Blocked(self)) {
      NetworkInterface through =
          source == null ? null : NetworkInterface.getByInetAddress(toHost(source, sourceScope));
      return toHost(host, scope).isReachable(through, hops, millis);
    } catch (IOException e) {
      throw Descriptors.failure(e);
    }
  }

  private static InetAddress toHost(byte[] host, int scope) throws UnknownHostException {
    return scope > 0
        ? Inet6Address.getByAddress(null, host, scope)
        : InetAddress.getByAddress(host);
  }
}
