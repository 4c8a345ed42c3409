package dev.mortise.core.natives.management;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.ContinuedIn;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.gc.Heap;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;

/**
 * The beans of memory: one pool, the heap, which a young and a full collector share. What is not
 * heap is the host's heap, where classes and code live.
 */
@ContinuedIn(RuntimeBean.class)
public final class MemoryBeans {
  private static final String YOUNG = "Young";
  private static final long UNSUPPORTED_THRESHOLD = -1;

  private final Vm vm;
  private final Heap heap;
  private final AtomicLong peakBytes = new AtomicLong();
  private volatile long bytesAfterCollection;

  private final Handle pools;
  private final Handle managers;

  public MemoryBeans(Vm vm) {
    this.vm = vm;
    heap = vm.heap();
    pools = heap.globalHandle(Oops.NULL);
    managers = heap.globalHandle(Oops.NULL);
    heap.onCollection(
        event -> {
          peakBytes.accumulateAndGet(event.usedBytesBefore(), Math::max);
          bytesAfterCollection = event.usedBytesAfter();
        });
  }

  @Native
  public @Oop long getMemoryPools0(JavaThread self) {
    return once(
        self,
        pools,
        "MemoryPoolMXBean",
        List.of("Heap"),
        name ->
            vm.construct(
                    self,
                    vm.bootClass(self, "sun/management/MemoryPoolImpl"),
                    "(Ljava/lang/String;ZJJ)V",
                    name,
                    true,
                    UNSUPPORTED_THRESHOLD,
                    UNSUPPORTED_THRESHOLD)
                .oop());
  }

  @Native
  public @Oop long getMemoryManagers0(JavaThread self) {
    // The richer class is there only if the module jdk.management is.
    Klass extended =
        vm.loaders()
            .find(self, vm.loaders().boot(), "com/sun/management/internal/GarbageCollectorExtImpl");
    JavaClass type =
        extended instanceof JavaClass found
            ? found
            : vm.bootClass(self, "sun/management/GarbageCollectorImpl");
    return once(
        self,
        managers,
        "MemoryManagerMXBean",
        List.of(YOUNG, "Full"),
        name -> vm.construct(self, type, "(Ljava/lang/String;)V", name).oop());
  }

  private @Oop long once(
      JavaThread self, Handle beans, String type, List<String> names, ToLongFunction<String> bean) {
    if (beans.oop() == Oops.NULL) {
      long made =
          vm.newArray(self, vm.bootClass(self, "java/lang/management/" + type), names, bean);
      synchronized (this) {
        beans.set(beans.oop() == Oops.NULL ? made : beans.oop());
      }
    }
    return beans.oop();
  }

  @Native
  public @Oop long getMemoryUsage0(JavaThread self, boolean ofHeap) {
    if (ofHeap) {
      return getUsage0(self);
    }
    MemoryUsage host = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
    return usage(self, host.getUsed(), host.getCommitted(), host.getMax());
  }

  @Native
  public @Oop long getUsage0(JavaThread self) {
    return heapUsage(self, heap.usedBytes());
  }

  /** Covers the time since the guest first used these beans. */
  @Native
  public @Oop long getPeakUsage0(JavaThread self) {
    return heapUsage(self, peakBytes.accumulateAndGet(heap.usedBytes(), Math::max));
  }

  @Native
  public void resetPeakUsage0() {
    peakBytes.set(heap.usedBytes());
  }

  @Native
  public @Oop long getCollectionUsage0(JavaThread self) {
    return heapUsage(self, bytesAfterCollection);
  }

  private @Oop long heapUsage(JavaThread self, long used) {
    long committed = Math.max(used, heap.committedBytes());
    return usage(self, used, committed, Math.max(committed, heap.maxBytes()));
  }

  private @Oop long usage(JavaThread self, long used, long committed, long max) {
    return vm.construct(
            self,
            vm.bootClass(self, "java/lang/management/MemoryUsage"),
            "(JJJJ)V",
            -1L,
            used,
            committed,
            max)
        .oop();
  }

  @Native
  public long getCollectionCount(@Oop long collector) {
    return isYoung(collector) ? heap.youngCollections() : heap.fullCollections();
  }

  @Native
  public long getCollectionTime(@Oop long collector) {
    return TimeUnit.NANOSECONDS.toMillis(
        isYoung(collector) ? heap.youngCollectionNanos() : heap.fullCollectionNanos());
  }

  private boolean isYoung(@Oop long collector) {
    return vm.strings().toHost(vm.objects().get(collector, "name")).equals(YOUNG);
  }

  /** Listeners may be added, as monitoring libraries do at start-up, but hear of no collection. */
  @Native
  public static void setNotificationEnabled(@Oop long collector, boolean enabled) {}

  /** With no attributes, {@code getLastGcInfo} says that no information is available. */
  @Native
  public static int getNumGcExtAttributes(@Oop long collector) {
    return 0;
  }

  @Native
  public static void fillGcAttributeInfo(
      @Oop long collector, int count, @Oop long names, @Oop long types, @Oop long descriptions) {}

  @Native
  public static @Oop long getLastGcInfo0(
      @Oop long collector,
      int count,
      @Oop long values,
      @Oop long types,
      @Oop long before,
      @Oop long after) {
    return Oops.NULL;
  }
}
