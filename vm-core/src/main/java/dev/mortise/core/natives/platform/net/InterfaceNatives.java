package dev.mortise.core.natives.platform.net;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.Blocked;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code NetworkInterface}: guest copies of the host's interfaces. */
public final class InterfaceNatives {
  /** A question to the host. */
  private interface Query<T extends @Nullable Object> {
    T ask() throws IOException;
  }

  private final Vm vm;
  private final GuestObjects objects;
  private final InetAddresses addresses;

  public InterfaceNatives(Vm vm) {
    this.vm = vm;
    objects = vm.objects();
    addresses = new InetAddresses(vm);
  }

  /** Only sets up JNI. */
  @Native
  public void init() {}

  @Native
  public @Oop long getAll(JavaThread self) {
    List<NetworkInterface> all = ask(self, () -> NetworkInterface.networkInterfaces().toList());
    return vm.newArray(self, interfaceClass(self), all, host -> copy(self, host));
  }

  @Native
  public @Oop long getByName0(JavaThread self, String name) {
    return copy(self, ask(self, () -> NetworkInterface.getByName(name)));
  }

  @Native
  public @Oop long getByIndex0(JavaThread self, int index) {
    return copy(self, ask(self, () -> NetworkInterface.getByIndex(index)));
  }

  @Native
  public @Oop long getByInetAddress0(JavaThread self, @Oop long address) {
    return copy(self, boundTo(self, address));
  }

  @Native
  public boolean boundInetAddress0(JavaThread self, @Oop long address) {
    return boundTo(self, address) != null;
  }

  @Native
  public boolean isUp0(JavaThread self, String name, int index) {
    return ask(self, () -> named(name).isUp());
  }

  @Native
  public boolean isLoopback0(JavaThread self, String name, int index) {
    return ask(self, () -> named(name).isLoopback());
  }

  @Native
  public boolean supportsMulticast0(JavaThread self, String name, int index) {
    return ask(self, () -> named(name).supportsMulticast());
  }

  @Native
  public boolean isP2P0(JavaThread self, String name, int index) {
    return ask(self, () -> named(name).isPointToPoint());
  }

  @Native
  public byte @Nullable [] getMacAddr0(JavaThread self, @Oop long address, String name, int index) {
    return ask(self, () -> named(name).getHardwareAddress());
  }

  @Native
  public int getMTU0(JavaThread self, String name, int index) {
    return ask(self, () -> named(name).getMTU());
  }

  private @Nullable NetworkInterface boundTo(JavaThread self, @Oop long address) {
    byte[] host = addresses.host(address);
    return ask(self, () -> NetworkInterface.getByInetAddress(InetAddress.getByAddress(host)));
  }

  private static NetworkInterface named(String name) throws SocketException {
    NetworkInterface found = NetworkInterface.getByName(name);
    if (found == null) {
      throw new SocketException("No such device");
    }
    return found;
  }

  private static <T extends @Nullable Object> T ask(JavaThread self, Query<T> query) {
    try (Blocked _ = new Blocked(self)) {
      return query.ask();
    } catch (IOException e) {
      throw GuestThrow.of(Sockets.SOCKET_EXCEPTION, e.getMessage());
    }
  }

  private JavaClass interfaceClass(JavaThread self) {
    return vm.bootClass(self, "java/net/NetworkInterface");
  }

  private @Oop long copy(JavaThread self, @Nullable NetworkInterface host) {
    if (host == null) {
      return Oops.NULL;
    }
    Handle copy = vm.construct(self, interfaceClass(self), "()V");
    set(copy, "name", vm.strings().create(self, host.getName()));
    set(copy, "displayName", vm.strings().create(self, host.getDisplayName()));
    set(copy, "index", host.getIndex());
    set(copy, "virtual", host.isVirtual() ? 1 : 0);
    boolean ipv6 = vm.part(ProtocolNatives.class).usesIpv6(self);
    List<InterfaceAddress> bindings = new ArrayList<>(host.getInterfaceAddresses());
    bindings.removeIf(binding -> !ipv6 && binding.getAddress() instanceof Inet6Address);
    JavaClass addressClass = vm.bootClass(self, "java/net/InetAddress");
    JavaClass bindingClass = vm.bootClass(self, "java/net/InterfaceAddress");
    set(
        copy,
        "addrs",
        vm.newArray(self, addressClass, bindings, each -> copy(self, each.getAddress(), copy)));
    set(
        copy,
        "bindings",
        vm.newArray(self, bindingClass, bindings, each -> copy(self, bindingClass, each, copy)));
    set(
        copy,
        "childs",
        vm.newArray(
            self,
            interfaceClass(self),
            host.subInterfaces().toList(),
            each -> {
              long child = copy(self, each);
              objects.set(child, "parent", copy.oop());
              return child;
            }));
    return copy.oop();
  }

  private @Oop long copy(JavaThread self, JavaClass type, InterfaceAddress host, Handle owner) {
    Handle copy = vm.construct(self, type, "()V");
    set(copy, "address", copy(self, host.getAddress(), owner));
    set(copy, "broadcast", copy(self, host.getBroadcast(), owner));
    set(copy, "maskLength", host.getNetworkPrefixLength());
    return copy.oop();
  }

  private @Oop long copy(JavaThread self, @Nullable InetAddress host, Handle owner) {
    if (host == null) {
      return Oops.NULL;
    }
    int scope = host instanceof Inet6Address scoped ? scoped.getScopeId() : 0;
    long copy = addresses.create(self, null, host.getAddress(), scope).oop();
    if (scope != 0) {
      objects.set(objects.get(copy, "holder6"), "scope_ifname", owner.oop());
      objects.set(objects.get(copy, "holder6"), "scope_ifname_set", 1);
    }
    return copy;
  }

  /** Reads the handle only after the value, whose making may have moved the object. */
  private void set(Handle object, String field, long value) {
    objects.set(object.oop(), field, value);
  }
}
