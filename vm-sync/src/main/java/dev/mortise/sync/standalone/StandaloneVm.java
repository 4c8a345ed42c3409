package dev.mortise.sync.standalone;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import dev.mortise.heap.HeapModule;
import dev.mortise.heap.HeapOptions;
import dev.mortise.heap.gc.Heap;
import dev.mortise.heap.klass.FieldLayout;
import dev.mortise.heap.klass.FieldSpec;
import dev.mortise.heap.klass.InstanceKind;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.klass.KlassMethod;
import dev.mortise.heap.klass.LoaderGraph;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Layout;
import dev.mortise.sync.event.LockCounter;
import dev.mortise.sync.event.LockCounts;
import dev.mortise.sync.locks.Locks;
import dev.mortise.sync.parts.LockParts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The production heap, collector and locks, driven by host code. Objects have two int fields. */
public final class StandaloneVm implements AutoCloseable {
  private static final long HEAP_BYTES = 32L << 20;
  private static final long STACK_BYTES = 256L << 10;

  private final LockCounter counter;
  private final LoaderGraph loaders;
  private final Heap heap;
  private final Locks locks;
  private final LockParts parts;
  private final FieldLayout layout;

  /**
   * @param modules a {@link dev.mortise.sync.SyncModule} and any plug-ins
   */
  public StandaloneVm(Module... modules) {
    this(Layout.Classic64.INSTANCE, modules);
  }

  /** With objects of any layout. */
  public StandaloneVm(Layout layout, Module... modules) {
    List<Module> all = new ArrayList<>(List.of(modules));
    all.add(new HeapModule(new HeapOptions(HEAP_BYTES, HEAP_BYTES, 0, layout)));
    Injector injector = Guice.createInjector(all);
    counter = injector.getInstance(LockCounter.class);
    loaders = injector.getInstance(LoaderGraph.class);
    locks = injector.getInstance(Locks.class);
    parts = injector.getInstance(LockParts.class);
    heap = injector.getInstance(Heap.class);
    FieldSpec field = new FieldSpec(BasicType.INT, false, -1);
    this.layout = FieldLayout.of(parts.marks().model(), null, List.of(field, field));
  }

  public Heap heap() {
    return heap;
  }

  public Locks locks() {
    return locks;
  }

  public LockParts parts() {
    return parts;
  }

  /** The totals so far, if the VM was built with counting on. */
  public LockCounts counts() {
    return counter.counts();
  }

  /** A class of which no strategy has learned anything yet. */
  public InstanceKlass newKlass() {
    var boot = loaders.boot();
    InstanceKlass klass =
        new InstanceKlass("Cell", 0, boot, null, List.of(), InstanceKind.PLAIN, layout, false);
    klass.setMethods(new KlassMethod[0]);
    parts.klasses().register(klass);
    klass.setPrototypeMark(locks.prototypeMark(klass));
    return klass;
  }

  /** A thread that counts as blocked except inside {@link StandaloneThread#run}. */
  public StandaloneThread newThread() {
    StandaloneThread thread =
        new StandaloneThread(this, Objects.requireNonNull(parts.stacks().allocate(STACK_BYTES)));
    parts.threads().add(thread);
    parts.safepoints().attach(thread);
    return thread;
  }

  @Override
  public void close() {
    heap.close();
    locks.close();
  }

  int fieldOffset(int field) {
    return layout.offset(field);
  }
}
