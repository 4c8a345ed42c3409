package dev.mortise.sync;

import com.google.inject.AbstractModule;
import com.google.inject.Provider;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import com.google.inject.multibindings.MapBinder;
import com.google.inject.multibindings.Multibinder;
import dev.mortise.heap.VmConfigurationException;
import dev.mortise.heap.gc.MarkKeeper;
import dev.mortise.heap.klass.KlassTable;
import dev.mortise.heap.memory.Reservations;
import dev.mortise.heap.memory.StackRegion;
import dev.mortise.heap.oop.Layout;
import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.safepoint.Safepoints;
import dev.mortise.sync.adaptive.AdaptiveLocking;
import dev.mortise.sync.adaptive.LeasingMutex;
import dev.mortise.sync.biased.BiasedLocking;
import dev.mortise.sync.event.LockCounter;
import dev.mortise.sync.event.LockEvents;
import dev.mortise.sync.event.LockListener;
import dev.mortise.sync.fair.FairMutex;
import dev.mortise.sync.heavyweight.MonitorLocking;
import dev.mortise.sync.lightweight.StackLocking;
import dev.mortise.sync.locks.Locks;
import dev.mortise.sync.lockstack.LockStackLocking;
import dev.mortise.sync.monitor.BargingMutex;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.strategy.LockStrategy;
import dev.mortise.sync.thread.HostParking;
import dev.mortise.sync.thread.LockRecords;
import dev.mortise.sync.thread.LockThreads;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.word.Marks;
import dev.mortise.sync.word.NarrowWords;
import dev.mortise.sync.word.NativeWords;
import dev.mortise.sync.word.Words;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Wires locking into a VM. A plug-in adds a strategy with {@code MapBinder.newMapBinder(binder(),
 * String.class, LockStrategy.class)}, or a listener with {@code Multibinder.newSetBinder(binder(),
 * LockListener.class)}. Only the chosen strategy is ever built.
 */
public final class SyncModule extends AbstractModule {
  /** Four megabytes of monitors. */
  private static final int IDLE_MONITOR_LIMIT = 1 << 15;

  private static final List<String> BUILT_IN =
      List.of("adaptive", "biased", "fair", "heavyweight", "lightweight", "lock-stack");

  private final String lockName;
  private final boolean counting;
  private final int idleMonitorLimit;

  /**
   * @param counting whether the {@link LockCounter} listens, which slows every enter
   */
  public SyncModule(String lockName, boolean counting) {
    this(lockName, counting, IDLE_MONITOR_LIMIT);
  }

  /** With a limit of its own on idle monitors; a tiny one makes deflation race with everything. */
  public SyncModule(String lockName, boolean counting, int idleMonitorLimit) {
    if (idleMonitorLimit < 1) {
      throw new VmConfigurationException(
          "the idle monitor limit must be positive: " + idleMonitorLimit);
    }
    this.lockName = lockName;
    this.counting = counting;
    this.idleMonitorLimit = idleMonitorLimit;
  }

  public static SortedSet<String> builtInNames() {
    return new TreeSet<>(BUILT_IN);
  }

  @Override
  protected void configure() {
    MapBinder<String, LockStrategy> strategies =
        MapBinder.newMapBinder(binder(), String.class, LockStrategy.class);
    for (String name : BUILT_IN) {
      strategies.addBinding(name).toProvider(new BuiltIn(name, getProvider(LockParts.class)));
    }
    LockCounter counter = new LockCounter();
    Multibinder<LockListener> listeners = Multibinder.newSetBinder(binder(), LockListener.class);
    if (counting) {
      listeners.addBinding().toInstance(counter);
    }
    bind(LockCounter.class).toInstance(counter);
    bind(Words.class).toInstance(new NativeWords());
    bind(Parking.class).toInstance(new HostParking());
    bind(MarkKeeper.class).to(LockStrategy.class);
  }

  @Provides
  @Singleton
  LockThreads threads(ObjectModel model) {
    return new LockThreads(model.layout().markFormat());
  }

  @Provides
  @Singleton
  LockParts parts(
      Words words,
      Parking parking,
      ObjectModel model,
      LockThreads threads,
      Set<LockListener> listeners,
      KlassTable klasses,
      Safepoints safepoints,
      StackRegion stacks,
      Reservations reservations) {
    LockListener events = LockEvents.to(listeners);
    Words markWords = model.layout().markFormat().bits() < Long.SIZE ? new NarrowWords() : words;
    return new LockParts(
        words,
        events.watchParking(parking),
        new Marks(events.watchMarks(markWords), model),
        new LockRecords(words),
        threads,
        events,
        klasses,
        safepoints,
        stacks,
        reservations,
        idleMonitorLimit);
  }

  @Provides
  @Singleton
  LockStrategy strategy(Map<String, Provider<LockStrategy>> strategies, ObjectModel model) {
    Provider<LockStrategy> chosen = strategies.get(lockName);
    if (chosen == null) {
      throw new VmConfigurationException(
          "unknown lock strategy '"
              + lockName
              + "'; choose one of "
              + String.join(", ", new TreeSet<>(strategies.keySet())));
    }
    return supporting(model.layout(), lockName, chosen.get());
  }

  /**
   * Returns the strategy, unless it cannot work with this layout; then it is closed and refused.
   */
  public static LockStrategy supporting(Layout layout, String lockName, LockStrategy strategy) {
    MarkFormat format = layout.markFormat();
    if (!strategy.supports(format)) {
      strategy.close();
      throw new VmConfigurationException(
          "the lock strategy '"
              + lockName
              + "' cannot be combined with --header="
              + layout.header()
              + (format.holdsKlass()
                  ? ": it would displace the class from the mark word"
                  : ": it needs a 64-bit mark word"));
    }
    return strategy;
  }

  @Provides
  @Singleton
  Locks locks(LockStrategy strategy, LockParts parts) {
    return new Locks(strategy, parts);
  }

  private record BuiltIn(String name, Provider<LockParts> partsProvider)
      implements Provider<LockStrategy> {
    @Override
    public LockStrategy get() {
      LockParts parts = partsProvider.get();
      return switch (name) {
        case "heavyweight" -> new MonitorLocking(parts, new BargingMutex(parts));
        case "lightweight" -> new StackLocking(parts, new BargingMutex(parts));
        case "biased" -> new BiasedLocking(parts, new StackLocking(parts, new BargingMutex(parts)));
        case "lock-stack" -> new LockStackLocking(parts, new BargingMutex(parts));
        case "fair" -> new StackLocking(parts, new FairMutex(parts));
        case "adaptive" -> new AdaptiveLocking(parts, new LeasingMutex(parts));
        default -> throw new IllegalArgumentException(name);
      };
    }
  }
}
