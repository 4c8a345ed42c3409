package dev.mortise.core.runtime;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** The host's virtual threads, which carry the guest's. Loaded when the first one starts. */
final class VirtualCarriers {
  /** A host virtual thread can go as deep as its own carrier, whose size the host's -Xss sets. */
  static final long STACK_BYTES =
      1024
          * Long.parseLong(
              ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                  .getVMOption("ThreadStackSize")
                  .getValue());

  private VirtualCarriers() {}

  static Thread create(String name, Runnable body) {
    return Thread.ofVirtual().name(name).inheritInheritableThreadLocals(false).unstarted(body);
  }
}
