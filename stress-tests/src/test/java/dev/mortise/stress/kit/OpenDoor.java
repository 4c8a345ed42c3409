package dev.mortise.stress.kit;

import com.google.inject.AbstractModule;
import com.google.inject.Provider;
import com.google.inject.multibindings.MapBinder;
import dev.mortise.sync.heavyweight.MonitorLocking;
import dev.mortise.sync.monitor.BargingMutex;
import dev.mortise.sync.monitor.Mutex;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.strategy.LockStrategy;
import dev.mortise.sync.thread.LockThread;

/** Adds the strategy "open-door", whose mutex lets a thread in instead of blocking it. */
public final class OpenDoor extends AbstractModule {
  @Override
  protected void configure() {
    Provider<LockParts> parts = getProvider(LockParts.class);
    Provider<LockStrategy> strategy =
        () -> new MonitorLocking(parts.get(), new Impatient(new BargingMutex(parts.get())));
    MapBinder.newMapBinder(binder(), String.class, LockStrategy.class)
        .addBinding("open-door")
        .toProvider(strategy);
  }

  private record Impatient(Mutex real) implements Mutex {
    @Override
    public boolean tryLock(long mutex) {
      return real.tryLock(mutex);
    }

    @Override
    public void lock(LockThread self, long mutex) {
      real.tryLock(mutex);
    }

    @Override
    public void unlock(long mutex) {
      real.unlock(mutex);
    }
  }
}
