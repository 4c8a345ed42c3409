package dev.mortise.core.natives.platform.net;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Makes and reads the guest's {@code InetAddress} objects. */
record InetAddresses(Vm vm) {
  private static final int IPV4_FAMILY = 1;

  /** A scope of zero is none. */
  Handle create(JavaThread self, @Nullable String name, byte[] host, int scope) {
    Handle bytes = self.handle(vm.objects().newBytes(self, host));
    if (host.length == Integer.BYTES) {
      JavaClass type = vm.bootClass(self, "java/net/Inet4Address");
      return vm.construct(self, type, "(Ljava/lang/String;[B)V", name, bytes);
    }
    JavaClass type = vm.bootClass(self, "java/net/Inet6Address");
    return vm.construct(
        self, type, "(Ljava/lang/String;[BI)V", name, bytes, scope == 0 ? -1 : scope);
  }

  Handle create(JavaThread self, @Nullable String name, SocketAddress address) {
    return create(self, name, address.host(), address.scope());
  }

  byte[] host(@Oop long address) {
    GuestObjects objects = vm.objects();
    return isIpv4(address)
        ? ByteBuffer.allocate(Integer.BYTES)
            .putInt(objects.getInt(objects.get(address, "holder"), "address"))
            .array()
        : objects.bytes(objects.get(objects.get(address, "holder6"), "ipaddress"));
  }

  int scope(@Oop long address) {
    return isIpv4(address)
        ? 0
        : vm.objects().getInt(vm.objects().get(address, "holder6"), "scope_id");
  }

  private boolean isIpv4(@Oop long address) {
    return vm.objects().getInt(vm.objects().get(address, "holder"), "family") == IPV4_FAMILY;
  }
}
