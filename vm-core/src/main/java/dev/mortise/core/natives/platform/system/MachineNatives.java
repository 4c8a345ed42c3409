package dev.mortise.core.natives.platform.system;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.heap.klass.Klass;

/** {@code CgroupMetrics} and {@code VectorSupport}. */
public final class MachineNatives {
  private static final int SYSINFO_BYTES = 112;
  private static final int TOTAL_RAM = 32;
  private static final int TOTAL_SWAP = 64;

  private MachineNatives() {}

  @Native
  public static boolean isUseContainerSupport() {
    return true;
  }

  @Native
  public static long getTotalMemorySize0() {
    return systemInfo(TOTAL_RAM);
  }

  @Native
  public static long getTotalSwapSize0() {
    return systemInfo(TOTAL_SWAP);
  }

  /** A 64-bit kernel counts these in bytes. */
  private static long systemInfo(int offset) {
    try (Scratch scratch = new Scratch()) {
      long info = scratch.zeroed(SYSINFO_BYTES);
      C.SYSINFO.call(info);
      return UNSAFE.getLong(info + offset);
    }
  }

  /** No vector instructions are used, so the Vector API runs as plain Java. */
  @Native
  public static int getMaxLaneCount(Klass element) {
    return -1;
  }

  @Native
  public static String getCPUFeatures() {
    return "";
  }

  /** Only sets up JNI. */
  @Native
  public static int registerNatives() {
    return 0;
  }
}
