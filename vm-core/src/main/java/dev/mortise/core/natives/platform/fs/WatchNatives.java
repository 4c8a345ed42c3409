package dev.mortise.core.natives.platform.fs;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Fcntl;
import dev.mortise.core.natives.platform.posix.GuestArrays;
import dev.mortise.core.natives.platform.posix.Poll;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;

/** {@code LinuxWatchService}, on inotify. */
public final class WatchNatives {
  private static final int EVENT_BYTES = 16;

  private final UnixErrors errors;
  private final Descriptors descriptors;
  private final GuestArrays arrays;

  public WatchNatives(Vm vm) {
    errors = new UnixErrors(vm);
    descriptors = vm.part(Descriptors.class);
    arrays = new GuestArrays(vm.objects());
  }

  @Native
  public int eventSize() {
    return EVENT_BYTES;
  }

  /** Of the watch, the mask, the cookie, the name's length and the name. */
  @Native
  public @Oop long eventOffsets(JavaThread self) {
    return arrays.newInts(self, 0, 4, 8, 12, EVENT_BYTES);
  }

  @Native
  public int inotifyInit(JavaThread self) {
    return descriptors.own(errors.call(self, C.INOTIFY_INIT));
  }

  @Native
  public int inotifyAddWatch(JavaThread self, int fd, long path, int mask) {
    return (int) errors.call(self, C.INOTIFY_ADD_WATCH, fd, path, mask);
  }

  @Native
  public void inotifyRmWatch(JavaThread self, int fd, int watch) {
    errors.call(self, C.INOTIFY_RM_WATCH, fd, watch);
  }

  @Native
  public void configureBlocking(JavaThread self, int fd, boolean blocking) {
    errors.check(self, Fcntl.setFlag(fd, Fcntl.O_NONBLOCK, !blocking));
  }

  @Native
  public void socketpair(@Oop long ends) {
    arrays.putInts(ends, descriptors.socketPair());
  }

  /** The number of descriptors that are ready. */
  @Native
  public int poll(JavaThread self, int first, int second) {
    try (Scratch scratch = new Scratch()) {
      return (int) errors.call(self, C.POLL, scratch.ints(first, Poll.IN, second, Poll.IN), 2, -1);
    }
  }
}
