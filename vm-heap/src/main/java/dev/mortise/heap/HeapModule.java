package dev.mortise.heap;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import com.google.inject.multibindings.MapBinder;
import dev.mortise.heap.gc.CollectorFactory;
import dev.mortise.heap.gc.Heap;
import dev.mortise.heap.gc.HeapContext;
import dev.mortise.heap.gc.HeapMemory;
import dev.mortise.heap.gc.MarkKeeper;
import dev.mortise.heap.gc.generational.GenerationalFactory;
import dev.mortise.heap.gc.semispace.SemispaceFactory;
import dev.mortise.heap.klass.KlassTable;
import dev.mortise.heap.klass.LoaderGraph;
import dev.mortise.heap.memory.Reservations;
import dev.mortise.heap.memory.StackRegion;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.safepoint.Safepoints;
import java.util.Map;
import java.util.TreeSet;

/**
 * Wires one heap. Another module must bind {@link MarkKeeper}, and may add collectors to the map
 * from names to {@link CollectorFactory}.
 */
public final class HeapModule extends AbstractModule {
  public static final String DEFAULT_COLLECTOR = "generational";

  private final HeapOptions options;
  private final String collectorName;
  private final Reservations reservations = new Reservations();

  public HeapModule(HeapOptions options) {
    this(options, DEFAULT_COLLECTOR);
  }

  public HeapModule(HeapOptions options, String collectorName) {
    this.options = options;
    this.collectorName = collectorName;
  }

  @Override
  protected void configure() {
    bind(Reservations.class).toInstance(reservations);
    bind(Safepoints.class).toInstance(new Safepoints());
    MapBinder<String, CollectorFactory> collectors =
        MapBinder.newMapBinder(binder(), String.class, CollectorFactory.class);
    collectors.addBinding(DEFAULT_COLLECTOR).toInstance(new GenerationalFactory());
    collectors.addBinding("semispace").toInstance(new SemispaceFactory());
  }

  /** Gives back the address space of a VM whose wiring failed, and so has no heap to close. */
  public void abandon() {
    reservations.close();
  }

  @Provides
  @Singleton
  HeapMemory memory(Map<String, CollectorFactory> collectors) {
    CollectorFactory collector = chosen(collectors);
    if (options.layout().usesHandles() && !collector.supportsHandles()) {
      throw new VmConfigurationException(
          "the collector '" + collectorName + "' cannot be combined with --references=handle");
    }
    return HeapMemory.reserve(
        reservations, collector.addressSpace(options.maxBytes()), options.layout());
  }

  @Provides
  @Singleton
  ObjectModel model(HeapMemory memory) {
    return memory.model();
  }

  @Provides
  @Singleton
  KlassTable klasses(ObjectModel model) {
    return new KlassTable(model);
  }

  @Provides
  @Singleton
  LoaderGraph loaders(KlassTable klasses) {
    return new LoaderGraph(klasses);
  }

  @Provides
  @Singleton
  StackRegion stacks() {
    return new StackRegion(reservations);
  }

  @Provides
  @Singleton
  Heap heap(
      Map<String, CollectorFactory> collectors,
      HeapMemory memory,
      KlassTable klasses,
      LoaderGraph loaders,
      Safepoints safepoints,
      MarkKeeper marks) {
    HeapContext context = new HeapContext(memory, klasses, loaders, safepoints, marks);
    boolean poison = options.gcStress() > 0;
    return new Heap(
        context,
        chosen(collectors).create(context, options.maxBytes(), options.initialBytes(), poison),
        options.gcStress());
  }

  private CollectorFactory chosen(Map<String, CollectorFactory> collectors) {
    CollectorFactory factory = collectors.get(collectorName);
    if (factory == null) {
      throw new VmConfigurationException(
          "Unknown collector '"
              + collectorName
              + "'; choose one of "
              + String.join(", ", new TreeSet<>(collectors.keySet())));
    }
    return factory;
  }
}
