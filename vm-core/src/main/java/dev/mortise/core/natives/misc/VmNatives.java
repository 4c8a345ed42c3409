package dev.mortise.core.natives.misc;

import dev.mortise.core.meta.Activation;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

/** What {@code jdk.internal.misc.VM} and its neighbours ask about the VM itself. */
public record VmNatives(Vm vm) {
  @Native(leaf = true)
  public static void initialize() {}

  @Native
  public @Oop long latestUserDefinedLoader0(JavaThread self) {
    for (Activation activation : Activation.of(self, Integer.MAX_VALUE)) {
      if (!activation.method().holder().isPrivileged()) {
        return activation.method().holder().loader().oop();
      }
    }
    return Oops.NULL;
  }

  @Native(leaf = true)
  public static long getuid() {
    return jdk.internal.misc.VM.getuid();
  }

  @Native(leaf = true)
  public static long geteuid() {
    return jdk.internal.misc.VM.geteuid();
  }

  @Native(leaf = true)
  public static long getgid() {
    return jdk.internal.misc.VM.getgid();
  }

  @Native(leaf = true)
  public static long getegid() {
    return jdk.internal.misc.VM.getegid();
  }

  @Native(leaf = true)
  public static long getNanoTimeAdjustment(long offsetSeconds) {
    return jdk.internal.misc.VM.getNanoTimeAdjustment(offsetSeconds);
  }

  @Native
  public @Oop long getRuntimeArguments(JavaThread self) {
    return vm.newStringArray(self, vm.options().inputArguments());
  }

  @Native(leaf = true)
  public boolean isPreviewEnabled() {
    return vm.options().previewEnabled();
  }

  /** No continuations: the class library then binds each virtual thread to a thread of the VM. */
  @Native(value = "isSupported0", leaf = true)
  public static boolean supportsContinuations() {
    return false;
  }

  /** Mortise has no class data archive, and says so: no flag is set, and nothing is restored. */
  @Native(leaf = true)
  public static int getCDSConfigStatus() {
    return 0;
  }

  @Native(leaf = true)
  public static void initializeFromArchive(@Oop long type) {}

  @Native(leaf = true)
  public static long getRandomSeedForDumping() {
    return 0;
  }

  @Native(leaf = true)
  public static boolean needsClassInitBarrier0(@Oop long type) {
    return false;
  }
}
