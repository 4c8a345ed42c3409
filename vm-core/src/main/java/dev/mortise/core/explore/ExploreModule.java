package dev.mortise.core.explore;

import com.google.common.base.Suppliers;
import com.google.inject.AbstractModule;
import com.google.inject.Inject;
import com.google.inject.Key;
import com.google.inject.Provider;
import com.google.inject.multibindings.MapBinder;
import com.google.inject.multibindings.Multibinder;
import dev.mortise.core.natives.NativeLibrary;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.VmConfigurationException;
import dev.mortise.heap.memory.Memory;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.sync.SyncModule;
import dev.mortise.sync.event.LockListener;
import dev.mortise.sync.strategy.LockStrategy;
import dev.mortise.sync.thread.LockRecord;
import dev.mortise.sync.thread.LockThread;
import java.util.Map;
import java.util.function.Supplier;

/** Plugs the scheduler into a VM. A VM without this module loads nothing of this package. */
final class ExploreModule extends AbstractModule {
  /** The strategy that the VM must be told to use. */
  static final String LOCK = "scheduled";

  private final String realLock;

  ExploreModule(String realLock) {
    this.realLock = realLock;
  }

  @Override
  protected void configure() {
    Supplier<Vm> vm = Suppliers.memoize(getProvider(Vm.class)::get);
    Supplier<Scheduler> scheduler = Suppliers.memoize(() -> vm.get().part(Scheduler.class));
    Provider<Map<String, Provider<LockStrategy>>> strategies =
        getProvider(new Key<Map<String, Provider<LockStrategy>>>() {});
    Provider<ObjectModel> model = getProvider(ObjectModel.class);
    ScheduledParking parking = new ScheduledParking();
    Provider<LockStrategy> scheduled =
        () -> {
          Provider<LockStrategy> real = strategies.get().get(realLock);
          if (real == null || realLock.equals(LOCK)) {
            throw new VmConfigurationException("unknown lock strategy '" + realLock + "'");
          }
          return new ScheduledLocking(
              SyncModule.supporting(model.get().layout(), realLock, real.get()),
              parking,
              vm,
              scheduler);
        };
    MapBinder.newMapBinder(binder(), String.class, LockStrategy.class)
        .addBinding(LOCK)
        .toProvider(scheduled);
    Multibinder<LockListener> listeners = Multibinder.newSetBinder(binder(), LockListener.class);
    listeners.addBinding().toInstance(parking);
    listeners.addBinding().toInstance(new UnlockTracer(scheduler));
    Multibinder.newSetBinder(binder(), NativeLibrary.class)
        .addBinding()
        .toInstance(ScheduledNatives.library());
    bind(Installer.class).asEagerSingleton();
  }

  /** Made with the injector, and so before the boot. */
  @SuppressWarnings("UnusedMethod") // Guice calls the constructor.
  static final class Installer {
    @Inject
    Installer(Vm vm) {
      vm.part(Scheduler.class).install();
    }
  }

  /** An unlock needs no switch, since the next step offers the same; it is only shown. */
  private record UnlockTracer(Supplier<Scheduler> scheduler) implements LockListener {
    @Override
    public void exited(LockThread thread, long record) {
      Run run = scheduler.get().run();
      Strand strand = run.trace().isOn() ? scheduler.get().countingStrandOf(thread) : null;
      if (strand != null) {
        run.trace()
            .addDetail(
                strand,
                () ->
                    "unlocks "
                        + run.trace().nameOf(Memory.UNSAFE.getLong(record + LockRecord.OBJECT)));
      }
    }
  }
}
