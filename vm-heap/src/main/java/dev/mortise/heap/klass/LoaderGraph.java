package dev.mortise.heap.klass;

import dev.mortise.heap.memory.IdTable;
import dev.mortise.heap.oop.HandleTable;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.heap.oop.Oops;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * All of one VM's {@link ClassLoaderData}. To unload classes, a collector calls {@link
 * #startMarking}, then {@link #mark} and {@link #traceMarked} until nothing new is found, and then
 * {@link #unloadUnmarked}. Any other collection treats {@link #handles} as roots.
 */
public final class LoaderGraph {
  private final KlassTable klasses;
  private final HandleTable handles = new HandleTable();
  private final IdTable<ClassLoaderData> ids = new IdTable<>();
  private final List<Consumer<ClassLoaderData>> unloadListeners = new ArrayList<>();
  private final ArrayDeque<ClassLoaderData> untraced = new ArrayDeque<>();
  private final ClassLoaderData boot;
  private List<ClassLoaderData> all = new ArrayList<>();

  public LoaderGraph(KlassTable klasses) {
    this.klasses = klasses;
    boot = create(Oops.NULL);
    boot.makePermanent();
  }

  public ClassLoaderData boot() {
    return boot;
  }

  /** Makes a loader's data. The caller stores its id in the loader before the next safepoint. */
  public ClassLoaderData create(@Oop long loaderOop) {
    return add(new ClassLoaderData(handles, loaderOop));
  }

  /** Makes data that shares the owner's loader but dies on its own, once it is unpinned. */
  public ClassLoaderData createForHiddenClass(ClassLoaderData owner) {
    return add(new ClassLoaderData(owner.owner()));
  }

  private synchronized ClassLoaderData add(ClassLoaderData data) {
    data.id = ids.add(data);
    all.add(data);
    return data;
  }

  public ClassLoaderData get(int id) {
    return ids.get(id);
  }

  /** Returns a snapshot of the live data. */
  public synchronized List<ClassLoaderData> all() {
    return List.copyOf(all);
  }

  public synchronized int size() {
    return all.size();
  }

  /** The listener runs in the middle of a collection, and must not touch the heap. */
  public synchronized void onUnload(Consumer<ClassLoaderData> listener) {
    unloadListeners.add(listener);
  }

  /** The handles of all loader data. */
  public HandleTable handles() {
    return handles;
  }

  /** Marks the data that is permanent or pinned, and no other. */
  public synchronized void startMarking() {
    for (ClassLoaderData data : all) {
      data.marked = false;
      if (data.isRoot()) {
        mark(data);
      }
    }
  }

  public void mark(ClassLoaderData data) {
    if (!data.marked) {
      data.marked = true;
      untraced.add(data);
    }
  }

  /** Offers the handles of the data marked since the last call; false if there was none. */
  public boolean traceMarked(OopVisitor visitor) {
    boolean found = !untraced.isEmpty();
    while (!untraced.isEmpty()) {
      untraced.remove().trace(visitor, this);
    }
    return found;
  }

  public synchronized void unloadUnmarked() {
    List<ClassLoaderData> live = new ArrayList<>(all.size());
    List<ClassLoaderData> dead = new ArrayList<>();
    for (ClassLoaderData data : all) {
      (data.marked ? live : dead).add(data);
    }
    all = live;
    for (ClassLoaderData data : dead) {
      for (Consumer<ClassLoaderData> listener : unloadListeners) {
        listener.accept(data);
      }
    }
    for (ClassLoaderData data : dead) {
      klasses.unregister(data);
      data.releaseHandles();
      ids.remove(data.id);
    }
    klasses.ids().reuseIfWorthwhile();
  }
}
