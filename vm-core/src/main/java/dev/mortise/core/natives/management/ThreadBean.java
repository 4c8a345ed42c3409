package dev.mortise.core.natives.management;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.LockGraph;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code sun.management.ThreadImpl}. Threads are named by id, and 0 is the current one. */
public final class ThreadBean {
  private static final long UNKNOWN = -1;

  volatile boolean cpuTimeEnabled = true;
  volatile boolean allocatedMemoryEnabled = true;

  private final Vm vm;

  public ThreadBean(Vm vm) {
    this.vm = vm;
  }

  @Native
  public @Oop long getThreads(JavaThread self) {
    return threadArray(self, handlesOf(self, vm.threads().platformThreads()));
  }

  @Native
  public void getThreadInfo1(JavaThread self, @Oop long ids, int maxDepth, Handle results) {
    long infos = dumpThreads0(self, ids, false, false, maxDepth);
    vm.model().copyElements(infos, 0, results.oop(), 0, vm.model().arrayLength(infos));
  }

  @Native
  public @Oop long dumpThreads0(
      JavaThread self, @Oop long ids, boolean monitors, boolean synchronizers, int maxDepth) {
    long[] wanted = ids == Oops.NULL ? null : longs(ids);
    List<@Nullable ThreadSnapshot> snapshots = new ArrayList<>();
    vm.safepoints()
        .stopTheWorld(
            self,
            () -> {
              LockGraph graph = new LockGraph(vm);
              for (JavaThread thread :
                  wanted == null ? vm.threads().platformThreads() : byIds(wanted)) {
                ThreadSnapshot snapshot =
                    thread == null
                        ? null
                        : new ThreadSnapshot(
                            vm, self, thread, graph, maxDepth < 0 ? Integer.MAX_VALUE : maxDepth);
                if (snapshot != null) {
                  snapshot.addLocks(monitors, false, synchronizers);
                }
                snapshots.add(snapshot);
              }
            });
    JavaClass info = vm.bootClass(self, ThreadSnapshot.INFO);
    return vm.newArray(
        self, info, snapshots, snapshot -> snapshot == null ? Oops.NULL : snapshot.toInfo());
  }

  /** {@code jdk.internal.vm.ThreadSnapshot}, which also takes virtual threads; null if ended. */
  @Native
  public @Oop long create(JavaThread self, Handle object) {
    List<ThreadSnapshot> taken = new ArrayList<>();
    vm.safepoints()
        .stopTheWorld(
            self,
            () -> {
              JavaThread thread = vm.threads().of(object.oop());
              if (thread != null && thread.threadObject != Oops.NULL) {
                taken.add(
                    new ThreadSnapshot(vm, self, thread, new LockGraph(vm), Integer.MAX_VALUE));
                taken.getFirst().addLocks(true, true, false);
              }
            });
    return taken.isEmpty() ? Oops.NULL : taken.getFirst().toDumpEntry();
  }

  @Native
  public @Oop long findMonitorDeadlockedThreads0(JavaThread self) {
    return deadlocked(self, false);
  }

  @Native
  public @Oop long findDeadlockedThreads0(JavaThread self) {
    return deadlocked(self, true);
  }

  private @Oop long deadlocked(JavaThread self, boolean withSynchronizers) {
    List<Handle> found = new ArrayList<>();
    vm.safepoints()
        .stopTheWorld(
            self,
            () -> found.addAll(handlesOf(self, new LockGraph(vm).deadlocked(withSynchronizers))));
    return found.isEmpty() ? Oops.NULL : threadArray(self, found);
  }

  @Native
  public long getThreadTotalCpuTime0(JavaThread self, long id) {
    Thread carrier = carrier(self, id);
    return carrier == null
        ? UNKNOWN
        : ManagementFactory.getThreadMXBean().getThreadCpuTime(carrier.threadId());
  }

  @Native
  public long getThreadUserCpuTime0(JavaThread self, long id) {
    Thread carrier = carrier(self, id);
    return carrier == null
        ? UNKNOWN
        : ManagementFactory.getThreadMXBean().getThreadUserTime(carrier.threadId());
  }

  @Native
  public long getThreadAllocatedMemory0(JavaThread self, long id) {
    JavaThread thread = byId(self, id);
    return thread == null ? UNKNOWN : thread.allocatedBytes();
  }

  @Native
  public long getTotalThreadAllocatedMemory() {
    long total = vm.threads().census().bytesOfEndedThreads();
    for (JavaThread thread : vm.threads().all()) {
      total += thread.allocatedBytes();
    }
    return total;
  }

  @Native
  public void getThreadTotalCpuTime1(JavaThread self, @Oop long ids, @Oop long results) {
    forEach(ids, results, id -> getThreadTotalCpuTime0(self, id));
  }

  @Native
  public void getThreadUserCpuTime1(JavaThread self, @Oop long ids, @Oop long results) {
    forEach(ids, results, id -> getThreadUserCpuTime0(self, id));
  }

  @Native
  public void getThreadAllocatedMemory1(JavaThread self, @Oop long ids, @Oop long results) {
    forEach(ids, results, id -> getThreadAllocatedMemory0(self, id));
  }

  @Native
  public void setThreadCpuTimeEnabled0(boolean enabled) {
    cpuTimeEnabled = enabled;
  }

  @Native
  public void setThreadAllocatedMemoryEnabled0(boolean enabled) {
    allocatedMemoryEnabled = enabled;
  }

  @Native
  public void setThreadContentionMonitoringEnabled0(boolean enabled) {
    vm.threads().census().timeWaits(enabled);
  }

  /** Here 0 means every thread. */
  @Native
  public void resetContentionTimes0(long id) {
    for (JavaThread thread : id == 0 ? vm.threads().platformThreads() : byIds(id)) {
      if (thread != null) {
        thread.waits().resetTimes();
      }
    }
  }

  @Native
  public void resetPeakThreadCount0() {
    vm.threads().census().resetPeak();
  }

  private void forEach(@Oop long ids, @Oop long results, LongUnaryOperator measure) {
    long[] wanted = longs(ids);
    for (int i = 0; i < wanted.length; i++) {
      UNSAFE.putLong(
          vm.model().elementAddress(results, BasicType.LONG, i), measure.applyAsLong(wanted[i]));
    }
  }

  private long[] longs(@Oop long array) {
    long[] values = new long[vm.model().arrayLength(array)];
    Arrays.setAll(values, i -> UNSAFE.getLong(vm.model().elementAddress(array, BasicType.LONG, i)));
    return values;
  }

  private @Nullable Thread carrier(JavaThread self, long id) {
    JavaThread thread = byId(self, id);
    return thread == null ? null : vm.threads().carrierOf(thread);
  }

  private @Nullable JavaThread byId(JavaThread self, long id) {
    return id == 0 ? self : byIds(id).getFirst();
  }

  /** For each id its thread, or null if that is not alive. */
  private List<@Nullable JavaThread> byIds(long... ids) {
    Map<Long, JavaThread> alive = new HashMap<>();
    Field idField = vm.core().thread.field("tid");
    for (JavaThread thread : vm.threads().platformThreads()) {
      long object = thread.threadObject;
      if (object != Oops.NULL) {
        long id = vm.model().getLong(object, idField.offset());
        // Monitoring tools ask about each thread in turn.
        if (ids.length != 1 || id == ids[0]) {
          alive.put(id, thread);
        }
      }
    }
    List<@Nullable JavaThread> threads = new ArrayList<>();
    for (long id : ids) {
      threads.add(alive.get(id));
    }
    return threads;
  }

  private static List<Handle> handlesOf(JavaThread self, Collection<JavaThread> threads) {
    List<Handle> handles = new ArrayList<>();
    for (JavaThread thread : threads) {
      handles.add(self.handle(thread.threadObject));
    }
    handles.removeIf(ended -> ended.oop() == Oops.NULL);
    return handles;
  }

  private @Oop long threadArray(JavaThread self, List<Handle> threads) {
    return vm.newArray(self, vm.core().thread, threads, Handle::oop);
  }
}
