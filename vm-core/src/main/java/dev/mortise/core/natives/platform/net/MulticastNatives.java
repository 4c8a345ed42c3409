package dev.mortise.core.natives.platform.net;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.CStrings;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.IoStatus;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.Oop;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of {@code Net} that joins and leaves multicast groups. */
public final class MulticastNatives {
  private static final int IP_MULTICAST_IF = 32;
  private static final int IP_ADD_MEMBERSHIP = 35;
  private static final int IP_DROP_MEMBERSHIP = 36;
  private static final int IP_UNBLOCK_SOURCE = 37;
  private static final int IP_BLOCK_SOURCE = 38;
  private static final int IP_ADD_SOURCE_MEMBERSHIP = 39;
  private static final int IP_DROP_SOURCE_MEMBERSHIP = 40;
  private static final int IPV6_MULTICAST_IF = 17;
  private static final int IPV6_ADD_MEMBERSHIP = 20;
  private static final int IPV6_DROP_MEMBERSHIP = 21;
  private static final int MCAST_BLOCK_SOURCE = 43;
  private static final int MCAST_UNBLOCK_SOURCE = 44;
  private static final int MCAST_JOIN_SOURCE_GROUP = 46;
  private static final int MCAST_LEAVE_SOURCE_GROUP = 47;
  private static final int SOCKADDR_STORAGE_BYTES = 128;

  private final Descriptors descriptors;

  public MulticastNatives(Vm vm) {
    descriptors = vm.part(Descriptors.class);
  }

  @Native
  public int joinOrDrop4(boolean join, @Oop long socket, int group, int device, int source) {
    if (source == 0) {
      return request4(socket, join ? IP_ADD_MEMBERSHIP : IP_DROP_MEMBERSHIP, group, device, 0);
    }
    int option = join ? IP_ADD_SOURCE_MEMBERSHIP : IP_DROP_SOURCE_MEMBERSHIP;
    return request4(socket, option, group, device, source);
  }

  @Native
  public int blockOrUnblock4(boolean block, @Oop long socket, int group, int device, int source) {
    return request4(socket, block ? IP_BLOCK_SOURCE : IP_UNBLOCK_SOURCE, group, device, source);
  }

  /** An {@code ip_mreq_source}, or without a source an {@code ip_mreqn} of the same shape. */
  private int request4(@Oop long socket, int option, int group, int device, int source) {
    return status(
        Sockets.trySetOption(
            descriptors.of(socket),
            Sockets.IPPROTO_IP,
            option,
            Integer.reverseBytes(group),
            Integer.reverseBytes(device),
            Integer.reverseBytes(source)));
  }

  @Native
  public int joinOrDrop6(
      boolean join, @Oop long socket, byte[] group, int device, byte @Nullable [] source) {
    if (source != null) {
      int option = join ? MCAST_JOIN_SOURCE_GROUP : MCAST_LEAVE_SOURCE_GROUP;
      return sourceRequest6(socket, option, group, device, source);
    }
    try (Scratch scratch = new Scratch()) {
      long request = scratch.ints(0, 0, 0, 0, device);
      CStrings.put(request, group, group.length);
      int option = join ? IPV6_ADD_MEMBERSHIP : IPV6_DROP_MEMBERSHIP;
      return request6(socket, option, request, group.length + Integer.BYTES);
    }
  }

  @Native
  public int blockOrUnblock6(
      boolean block, @Oop long socket, byte[] group, int device, byte[] source) {
    int option = block ? MCAST_BLOCK_SOURCE : MCAST_UNBLOCK_SOURCE;
    return sourceRequest6(socket, option, group, device, source);
  }

  /** A {@code group_source_req}: the interface, padded, and then two socket addresses. */
  private int sourceRequest6(
      @Oop long socket, int option, byte[] group, int device, byte[] source) {
    try (Scratch scratch = new Scratch()) {
      int bytes = Long.BYTES + 2 * SOCKADDR_STORAGE_BYTES;
      long request = scratch.zeroed(bytes);
      UNSAFE.putInt(request, device);
      long slot = request + Long.BYTES;
      for (byte[] host : List.of(group, source)) {
        SocketAddress address = SocketAddress.inet(scratch, true, host, 0, 0);
        UNSAFE.copyMemory(address.address(), slot, address.length());
        slot += SOCKADDR_STORAGE_BYTES;
      }
      return request6(socket, option, request, bytes);
    }
  }

  private int request6(@Oop long socket, int option, long request, int bytes) {
    return status(
        C.SETSOCKOPT.call(descriptors.of(socket), Sockets.IPPROTO_IPV6, option, request, bytes));
  }

  private static int status(long result) {
    return result == -Errno.ENOPROTOOPT || result == -Errno.EOPNOTSUPP
        ? IoStatus.UNAVAILABLE
        : (int) Sockets.check(result);
  }

  @Native
  public void setInterface4(@Oop long socket, int device) {
    Sockets.setOption(
        descriptors.of(socket), Sockets.IPPROTO_IP, IP_MULTICAST_IF, Integer.reverseBytes(device));
  }

  @Native
  public int getInterface4(@Oop long socket) {
    return Integer.reverseBytes(
        Sockets.getOption(descriptors.of(socket), Sockets.IPPROTO_IP, IP_MULTICAST_IF));
  }

  @Native
  public void setInterface6(@Oop long socket, int index) {
    Sockets.setOption(descriptors.of(socket), Sockets.IPPROTO_IPV6, IPV6_MULTICAST_IF, index);
  }

  @Native
  public int getInterface6(@Oop long socket) {
    return Sockets.getOption(descriptors.of(socket), Sockets.IPPROTO_IPV6, IPV6_MULTICAST_IF);
  }
}
