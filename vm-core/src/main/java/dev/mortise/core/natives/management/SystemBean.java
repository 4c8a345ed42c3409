package dev.mortise.core.natives.management;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.mortise.core.natives.Native;
import java.lang.management.ManagementFactory;

/** The operating system's bean. Guest and host are one process, so the host's bean answers. */
public final class SystemBean {
  private final UnixOperatingSystemMXBean host =
      (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

  /** The host has initialised its own bean. */
  @Native
  public static void initialize0() {}

  @Native
  public long getCommittedVirtualMemorySize0() {
    return host.getCommittedVirtualMemorySize();
  }

  @Native
  public long getFreeMemorySize0() {
    return host.getFreeMemorySize();
  }

  @Native
  public long getFreeSwapSpaceSize0() {
    return host.getFreeSwapSpaceSize();
  }

  @Native
  public long getMaxFileDescriptorCount0() {
    return host.getMaxFileDescriptorCount();
  }

  @Native
  public long getOpenFileDescriptorCount0() {
    return host.getOpenFileDescriptorCount();
  }

  @Native
  public long getProcessCpuTime0() {
    return host.getProcessCpuTime();
  }

  /** Replaces the whole calculation, which depends on the container. */
  @Native(intrinsic = true)
  public double getProcessCpuLoad() {
    return host.getProcessCpuLoad();
  }

  @Native(intrinsic = true)
  public double getCpuLoad() {
    return host.getCpuLoad();
  }

  @Native
  public long getTotalMemorySize0() {
    return host.getTotalMemorySize();
  }

  @Native
  public long getTotalSwapSpaceSize0() {
    return host.getTotalSwapSpaceSize();
  }
}
