package dev.mortise.core.natives.platform.system;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Fcntl;
import dev.mortise.core.natives.platform.posix.FileStatus;
import dev.mortise.core.natives.platform.posix.Mappings;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

/** The natives that hand out the VM's memory: {@code NativeImageBuffer} and {@code Perf}. */
public final class BufferNatives implements AutoCloseable {
  private static final long TICKS_PER_SECOND = 1_000_000_000;

  private final Vm vm;
  private final long startTicks = System.nanoTime();
  private final Scratch counters = new Scratch();

  public BufferNatives(Vm vm) {
    this.vm = vm;
  }

  /** The run-time image, or null, after which the guest opens it as a file and reports why not. */
  @Native
  public @Oop long getNativeMap(JavaThread self, String path) {
    try (Scratch scratch = new Scratch()) {
      int fd = (int) C.OPEN.restart(self, scratch.string(path), Fcntl.O_RDONLY);
      if (fd < 0) {
        return Oops.NULL;
      }
      long size = FileStatus.of(self, scratch, fd).size();
      long image =
          vm.part(Mappings.class).map(self, fd, 0, size, Mappings.PROT_READ, Mappings.MAP_SHARED);
      C.CLOSE.call(fd);
      return image < 0 ? Oops.NULL : directBuffer(self, image, size);
    }
  }

  /** A counter that only this VM can see. */
  @Native
  public @Oop long createLong(JavaThread self, String name, int kind, int units, long value) {
    long counter;
    synchronized (counters) {
      counter = counters.longs(value);
    }
    return directBuffer(self, counter, Long.BYTES);
  }

  @Native
  public long highResCounter() {
    return System.nanoTime() - startTicks;
  }

  @Native
  public long highResFrequency() {
    return TICKS_PER_SECOND;
  }

  private @Oop long directBuffer(JavaThread self, long address, long bytes) {
    JavaClass type = vm.bootClass(self, "java/nio/DirectByteBuffer");
    return vm.construct(self, type, "(JJ)V", address, bytes).oop();
  }

  @Override
  public void close() {
    synchronized (counters) {
      counters.close();
    }
  }
}
