package dev.mortise.core.natives.management;

import dev.mortise.core.natives.NativeLibrary;
import java.util.Map;

/** Lists the natives of this package. */
public final class ManagementNatives implements NativeLibrary {
  @Override
  public Map<String, Class<?>> classes() {
    return Map.ofEntries(
        Map.entry("jdk/internal/vm/ThreadSnapshot", ThreadBean.class),
        Map.entry("sun/management/VMManagementImpl", RuntimeBean.class),
        Map.entry("sun/management/ClassLoadingImpl", RuntimeBean.class),
        Map.entry("sun/management/ThreadImpl", ThreadBean.class),
        Map.entry("sun/management/MemoryImpl", MemoryBeans.class),
        Map.entry("sun/management/MemoryManagerImpl", MemoryBeans.class),
        Map.entry("sun/management/MemoryPoolImpl", MemoryBeans.class),
        Map.entry("sun/management/GarbageCollectorImpl", MemoryBeans.class),
        Map.entry("com/sun/management/internal/GarbageCollectorExtImpl", MemoryBeans.class),
        Map.entry("com/sun/management/internal/GcInfoBuilder", MemoryBeans.class),
        Map.entry("com/sun/management/internal/Flag", VmFlags.class),
        Map.entry("com/sun/management/internal/OperatingSystemImpl", SystemBean.class));
  }
}
