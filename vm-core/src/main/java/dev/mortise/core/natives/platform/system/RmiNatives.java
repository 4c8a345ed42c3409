package dev.mortise.core.natives.platform.system;

import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;

/** RMI's {@code GC}, which asks for a full collection when there has been none for too long. */
public final class RmiNatives {
  private static final long NANOS_PER_MILLI = 1_000_000;

  private volatile long lastFullCollection = System.nanoTime();

  public RmiNatives(Vm vm) {
    vm.heap()
        .onCollection(
            event -> {
              if (event.full()) {
                lastFullCollection = System.nanoTime();
              }
            });
  }

  /** In milliseconds, since the last full collection or else since RMI first asked. */
  @Native
  public long maxObjectInspectionAge() {
    return (System.nanoTime() - lastFullCollection) / NANOS_PER_MILLI;
  }
}
