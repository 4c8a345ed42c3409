package dev.mortise.core.natives.management;

import dev.mortise.core.natives.NativeLibrary;
import java.util.Map;

/** Lists the natives of this package. */
public final class ManagementNatives implements NativeLibrary {
  @Override
  public Map<String, Class<?>> classes() {
    return Map.of(
        "sun/management/VMManagementImpl", RuntimeBean.class,
        "sun/management/ThreadImpl", ThreadBean.class,
        "sun/management/MemoryImpl", MemoryBeans.class,
        "sun/management/MemoryManagerImpl", MemoryBeans.class,
        "sun/management/MemoryPoolImpl", MemoryBeans.class,
        "sun/management/GarbageCollectorImpl", MemoryBeans.class,
        "com/sun/management/internal/GarbageCollectorExtImpl", MemoryBeans.class,
        "com/sun/management/internal/GcInfoBuilder", MemoryBeans.class,
        "com/sun/management/internal/Flag", VmFlags.class,
        "com/sun/management/internal/OperatingSystemImpl", SystemBean.class);
  }
}
