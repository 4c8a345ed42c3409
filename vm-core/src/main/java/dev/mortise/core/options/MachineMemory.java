package dev.mortise.core.options;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** How much memory this process may use. */
final class MachineMemory {
  private MachineMemory() {}

  /** The machine's memory, or the container's limit where that is lower. */
  static long bytes() {
    return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
        .getTotalMemorySize();
  }
}
