package dev.mortise.core.natives.management;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.lang.management.ManagementFactory;
import java.util.List;

/** {@code sun.management.VMManagementImpl}: the runtime, class loading and thread counts. */
public record RuntimeBean(Vm vm) {
  /** The version of the management specification, as HotSpot 25 reports it. */
  private static final String SPECIFICATION_VERSION = "4.0";

  @Native
  public static String getVersion0() {
    return SPECIFICATION_VERSION;
  }

  @Native
  public void initOptionalSupportFields(JavaThread self) {
    JavaClass bean = vm.bootClass(self, "sun/management/VMManagementImpl");
    for (String feature :
        List.of(
            "threadContentionMonitoring",
            "currentThreadCpuTime",
            "otherThreadCpuTime",
            "objectMonitorUsage",
            "synchronizerUsage",
            "threadAllocatedMemory")) {
      vm.objects().setStatic(bean, feature + "Support", 1);
    }
  }

  @Native
  public boolean isThreadContentionMonitoringEnabled() {
    return vm.threads().census().timesWaits();
  }

  @Native
  public boolean isThreadCpuTimeEnabled() {
    return vm.part(ThreadBean.class).cpuTimeEnabled;
  }

  @Native
  public boolean isThreadAllocatedMemoryEnabled() {
    return vm.part(ThreadBean.class).allocatedMemoryEnabled;
  }

  @Native
  public long getTotalClassCount() {
    return vm.klasses().classesEverLoaded();
  }

  @Native
  public long getUnloadedClassCount() {
    return vm.klasses().classesUnloaded();
  }

  /** There is no verbose output to turn on. */
  @Native({"getVerboseClass", "getVerboseGC"})
  public static boolean isVerbose() {
    return false;
  }

  @Native({"setVerboseClass", "setVerboseGC"})
  public static void setVerbose(boolean on) {
    if (on) {
      throw GuestThrow.of(
          "java/lang/UnsupportedOperationException", "Mortise logs only with --log=class,gc");
    }
  }

  @Native
  public static int getProcessId() {
    return (int) ProcessHandle.current().pid();
  }

  @Native
  public @Oop long getVmArguments0(JavaThread self) {
    return vm.newStringArray(self, vm.options().inputArguments());
  }

  @Native
  public static long getStartupTime() {
    return ManagementFactory.getRuntimeMXBean().getStartTime();
  }

  @Native
  public static long getUptime0() {
    return ManagementFactory.getRuntimeMXBean().getUptime();
  }

  @Native
  public static int getAvailableProcessors() {
    return Runtime.getRuntime().availableProcessors();
  }

  @Native
  public long getTotalThreadCount() {
    return vm.threads().census().started();
  }

  @Native
  public int getLiveThreadCount() {
    return vm.threads().census().live();
  }

  @Native
  public int getPeakThreadCount() {
    return vm.threads().census().peak();
  }

  @Native
  public int getDaemonThreadCount() {
    int daemons = 0;
    for (JavaThread thread : vm.threads().platformThreads()) {
      long object = thread.threadObject;
      daemons +=
          object == Oops.NULL
              ? 0
              : vm.objects().getInt(vm.objects().get(object, "holder"), "daemon");
    }
    return daemons;
  }
}
