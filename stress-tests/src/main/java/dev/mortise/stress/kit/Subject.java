package dev.mortise.stress.kit;

import com.google.inject.Module;
import com.google.inject.util.Modules;
import dev.mortise.core.options.VmOptions;
import dev.mortise.sync.SyncModule;
import dev.mortise.sync.standalone.StandaloneVm;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** The strategy under test, and the modules of the plug-ins that may define it. */
public record Subject(String lock, List<Module> plugins) {
  public static final String LOCK_PROPERTY = "mortise.stress.lock";

  /** The subject of this worker process. JCStress gives a test no other way to learn of it. */
  public static Subject ofProcess() {
    List<Module> onClassPath =
        ServiceLoader.load(Module.class).stream().map(ServiceLoader.Provider::get).toList();
    return new Subject(System.getProperty(LOCK_PROPERTY, VmOptions.DEFAULT_LOCK), onClassPath);
  }

  /**
   * A VM under this strategy.
   *
   * @param standIns bindings that replace those of {@link SyncModule}
   */
  public StandaloneVm newVm(int idleMonitorLimit, Module... standIns) {
    List<Module> modules = new ArrayList<>(plugins);
    modules.add(Modules.override(new SyncModule(lock, false, idleMonitorLimit)).with(standIns));
    return new StandaloneVm(modules.toArray(Module[]::new));
  }
}
