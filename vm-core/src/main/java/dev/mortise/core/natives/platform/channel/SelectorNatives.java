package dev.mortise.core.natives.platform.channel;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.IoStatus;
import dev.mortise.core.natives.platform.posix.Processor;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;

/** {@code EPoll}, {@code EventFD} and {@code PollSelectorImpl}. */
public final class SelectorNatives {
  /** {@code struct epoll_event} is packed on x86-64 alone. */
  private static final int EVENT_DATA = Processor.IS_AARCH64 ? 8 : 4;

  private final Descriptors descriptors;

  public SelectorNatives(Vm vm) {
    descriptors = vm.part(Descriptors.class);
  }

  @Native
  public int eventSize() {
    return EVENT_DATA + Long.BYTES;
  }

  @Native
  public int eventsOffset() {
    return 0;
  }

  @Native
  public int dataOffset() {
    return EVENT_DATA;
  }

  @Native
  public int create() {
    return descriptors.own(Errno.checkIo(C.EPOLL_CREATE1.call(0)));
  }

  /** Gives the errno. */
  @Native
  public int ctl(int epoll, int operation, int fd, int events) {
    try (Scratch scratch = new Scratch()) {
      long event = scratch.zeroed(eventSize());
      UNSAFE.putInt(event, events);
      UNSAFE.putInt(event + EVENT_DATA, fd);
      return (int) -C.EPOLL_CTL.call(epoll, operation, fd, event);
    }
  }

  @Native("wait")
  public int await(JavaThread self, int epoll, long events, int count, int millis) {
    return (int) IoStatus.of(C.EPOLL_WAIT.block(self, epoll, events, count, millis));
  }

  @Native
  public int poll(JavaThread self, long requests, int count, int millis) {
    return (int) IoStatus.of(C.POLL.block(self, requests, count, millis));
  }

  @Native
  public int eventfd0() {
    return descriptors.own(Errno.checkIo(C.EVENTFD.call(0, 0)));
  }

  @Native
  public int set0(JavaThread self, int fd) {
    try (Scratch scratch = new Scratch()) {
      return (int) IoStatus.of(C.WRITE.block(self, fd, scratch.longs(1), Long.BYTES));
    }
  }
}
