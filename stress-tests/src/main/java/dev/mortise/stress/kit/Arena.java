package dev.mortise.stress.kit;

import com.google.inject.Module;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.sync.SyncModule;
import dev.mortise.sync.standalone.StandaloneThread;
import dev.mortise.sync.standalone.StandaloneVm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One strategy's VM inside a JCStress fork, with a guest thread for each host thread. */
final class Arena {
  /** With the first, every inflation deflates a monitor and reuses it at once. */
  private static final List<Integer> IDLE_MONITOR_LIMITS = List.of(1, 256);

  /** Enough to pass both bulk thresholds; with one class, bias would soon be off for good. */
  private static final int OBJECTS_PER_KLASS = 96;

  final String strategy;
  final StandaloneVm vm;

  @SuppressWarnings("ThreadLocalUsage") // one for each VM
  private final ThreadLocal<StandaloneThread> threads;

  private InstanceKlass klass;
  private int objects;

  private Arena(String strategy, int idleMonitorLimit, List<Module> plugIns) {
    List<Module> modules = new ArrayList<>(plugIns);
    modules.add(new SyncModule(strategy, false, idleMonitorLimit));
    this.strategy = strategy;
    this.vm = new StandaloneVm(modules.toArray(Module[]::new));
    this.threads = ThreadLocal.withInitial(vm::newThread);
    this.klass = vm.newKlass();
  }

  /** The arenas that {@link StressRun} has asked this process for. */
  static List<Arena> fromSystemProperties() {
    List<Module> plugIns =
        listProperty(StressRun.PLUG_INS_PROPERTY, "").map(Arena::plugIn).toList();
    return listProperty(StressRun.STRATEGIES_PROPERTY, String.join(",", SyncModule.builtInNames()))
        .flatMap(name -> IDLE_MONITOR_LIMITS.stream().map(limit -> new Arena(name, limit, plugIns)))
        .toList();
  }

  StandaloneThread currentThread() {
    return threads.get();
  }

  synchronized InstanceKlass nextKlass() {
    if (++objects % OBJECTS_PER_KLASS == 0) {
      klass = vm.newKlass();
    }
    return klass;
  }

  private static Stream<String> listProperty(String name, String otherwise) {
    return Arrays.stream(System.getProperty(name, otherwise).split(",", -1))
        .filter(item -> !item.isEmpty());
  }

  private static Module plugIn(String className) {
    try {
      return Class.forName(className).asSubclass(Module.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot make the plug-in module " + className, e);
    }
  }
}
