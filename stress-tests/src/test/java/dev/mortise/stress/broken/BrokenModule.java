package dev.mortise.stress.broken;

import com.google.inject.AbstractModule;
import com.google.inject.Provider;
import com.google.inject.multibindings.MapBinder;
import dev.mortise.sync.heavyweight.MonitorLocking;
import dev.mortise.sync.monitor.Mutex;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.strategy.LockStrategy;
import java.util.function.Function;

/** A plug-in whose strategies {@code stress} must all reject, but for "sound". */
public final class BrokenModule extends AbstractModule {
  @Override
  protected void configure() {
    addMutex("sound", BrokenMutexes.Plain::new);
    addMutex("no-recheck-before-parking", BrokenMutexes.NoRecheckBeforeParking::new);
    addMutex("no-wake-up", BrokenMutexes.NoWakeUp::new);
    addMutex("open-door", BrokenMutexes.OpenDoor::new);
    add("store-for-cas", BrokenStrategies.StoreForCas::new);
    add("hash-lost-on-inflation", BrokenStrategies.HashLostOnInflation::new);
    add("revocation-without-handshake", BrokenStrategies.RevocationWithoutHandshake::new);
    add("deflation-under-entrant", BrokenStrategies.DeflationUnderEntrant::new);
    add("notify-lost-to-interrupt", BrokenStrategies.NotifyLostToInterrupt::new);
    add("notify-all-wakes-one", BrokenStrategies.NotifyAllWakesOne::new);
    add("wrong-recursion-count", BrokenStrategies.WrongRecursionCount::new);
    add("stale-address", BrokenStrategies.StaleAddress::new);
    add("hash-from-address", BrokenStrategies.HashFromAddress::new);
    add("exit-reads-the-chain", BrokenStrategies.ExitReadsTheChain::new);
    add("crash", BrokenStrategies.Crash::new);
  }

  private void addMutex(String name, Function<LockParts, Mutex> mutex) {
    add(name, parts -> new MonitorLocking(parts, mutex.apply(parts)));
  }

  private void add(String name, Function<LockParts, LockStrategy> strategy) {
    Provider<LockParts> parts = getProvider(LockParts.class);
    Provider<LockStrategy> provider = () -> strategy.apply(parts.get());
    MapBinder.newMapBinder(binder(), String.class, LockStrategy.class)
        .addBinding(name)
        .toProvider(provider);
  }
}
