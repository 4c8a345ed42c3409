package dev.mortise.core.natives.platform.channel;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.Fcntl;
import dev.mortise.core.natives.platform.posix.IoStatus;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;

/** {@code IOUtil}: what every channel does with its descriptor. */
public final class DescriptorNatives {
  private static final int RLIMIT_NOFILE = 7;
  private static final int IOV_MAX = 1024;
  private static final int DRAIN_BYTES = 16;

  private final Descriptors descriptors;

  public DescriptorNatives(Vm vm) {
    descriptors = vm.part(Descriptors.class);
  }

  @Native(leaf = true)
  public int fdVal(@Oop long descriptor) {
    return descriptors.of(descriptor);
  }

  @Native
  public void setfdVal(@Oop long descriptor, int fd) {
    descriptors.set(descriptor, fd);
  }

  @Native
  public void configureBlocking(@Oop long descriptor, boolean blocking) {
    Errno.checkIo(Fcntl.setFlag(descriptors.forKernel(descriptor), Fcntl.O_NONBLOCK, !blocking));
  }

  /** The reading end is the upper half. */
  @Native
  public long makePipe(boolean blocking) {
    int[] ends = descriptors.pipe();
    for (int end : ends) {
      Errno.checkIo(Fcntl.setFlag(end, Fcntl.O_NONBLOCK, !blocking));
    }
    return (long) ends[0] << Integer.SIZE | ends[1];
  }

  @Native
  public int write1(JavaThread self, int fd, byte value) {
    try (Scratch scratch = new Scratch()) {
      return (int) IoStatus.of(C.WRITE.block(self, fd, scratch.ints(value), 1));
    }
  }

  /** Whether there was anything to throw away. */
  @Native
  public boolean drain(JavaThread self, int fd) {
    int first = discard(self, fd, DRAIN_BYTES);
    for (int last = first; last == DRAIN_BYTES; ) {
      last = discard(self, fd, DRAIN_BYTES);
    }
    return first > 0;
  }

  @Native
  public int drain1(JavaThread self, int fd) {
    return discard(self, fd, 1);
  }

  private static int discard(JavaThread self, int fd, int count) {
    try (Scratch scratch = new Scratch()) {
      long result = C.READ.block(self, fd, scratch.buffer(count), count);
      return result == -Errno.EAGAIN ? 0 : (int) IoStatus.of(result);
    }
  }

  @Native
  public int fdLimit() {
    try (Scratch scratch = new Scratch()) {
      long limits = scratch.longs(0, 0);
      Errno.checkIo(C.GETRLIMIT.call(RLIMIT_NOFILE, limits));
      long hard = UNSAFE.getLong(limits + Long.BYTES);
      return hard < 0 ? Integer.MAX_VALUE : (int) Math.min(hard, Integer.MAX_VALUE);
    }
  }

  @Native
  public int iovMax() {
    return IOV_MAX;
  }

  @Native
  public long writevMax() {
    return Integer.MAX_VALUE;
  }
}
