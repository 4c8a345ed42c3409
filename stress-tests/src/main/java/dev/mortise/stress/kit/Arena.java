package dev.mortise.stress.kit;

import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.sync.standalone.StandaloneThread;
import dev.mortise.sync.standalone.StandaloneVm;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A VM for races, with a guest thread for each host thread. */
final class Arena {
  /** With the first, every inflation deflates a monitor and reuses it at once. */
  private static final List<Integer> IDLE_MONITOR_LIMITS = List.of(1, 256);

  /** Enough to pass both bulk thresholds; with one class, bias would soon be off for good. */
  private static final int OBJECTS_PER_KLASS = 96;

  final StandaloneVm vm;

  private final Map<Thread, StandaloneThread> threads = new ConcurrentHashMap<>();
  private InstanceKlass klass;
  private int objects;

  private Arena(StandaloneVm vm) {
    this.vm = vm;
    this.klass = vm.newKlass();
  }

  static List<Arena> of(Subject subject) {
    return IDLE_MONITOR_LIMITS.stream().map(limit -> new Arena(subject.newVm(limit))).toList();
  }

  StandaloneThread currentThread() {
    StandaloneThread self = threads.get(Thread.currentThread());
    if (self == null) {
      endAbandonedThreads();
      self = vm.newThread();
      threads.put(Thread.currentThread(), self);
    }
    return self;
  }

  /** Ends this host thread's guest thread. Its next one will be new. */
  void endCurrentThread() {
    currentThread().close();
    threads.remove(Thread.currentThread());
  }

  synchronized InstanceKlass nextKlass() {
    if (++objects % OBJECTS_PER_KLASS == 0) {
      klass = vm.newKlass();
    }
    return klass;
  }

  /** JCStress starts new threads for each race, and every collection would visit them. */
  private void endAbandonedThreads() {
    threads.forEach(
        (host, guest) -> {
          if (!host.isAlive() && threads.remove(host, guest)) {
            guest.close();
          }
        });
  }
}
