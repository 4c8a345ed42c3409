package dev.mortise.heap.klass;

import dev.mortise.heap.memory.VirtualMemory;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import java.util.Arrays;

/** Maps klass ids to klasses. */
public final class KlassTable {

  private final ObjectModel model;
  private final KlassSpace space;
  private final KlassIds ids;
  private volatile Klass[] klasses = new Klass[2048];
  private volatile Shape[] shapes = new Shape[2048];
  private long classesEverLoaded;
  private long classesUnloaded;

  public KlassTable(ObjectModel model) {
    this.model = model;
    space = new KlassSpace(model.klassBase());
    ids = new KlassIds(model.klassLimit());
  }

  public Klass get(int id) {
    return klasses[id];
  }

  public Klass of(@Oop long oop) {
    return klasses[model.klassId(oop)];
  }

  public KlassIds ids() {
    return ids;
  }

  public KlassSpace space() {
    return space;
  }

  /** The shapes by klass id, for a collector. The array is shared, and replaced when it is full. */
  public Shape[] shapes() {
    return shapes;
  }

  /** Gives a fully constructed klass its id. Its supertypes and component already have theirs. */
  public synchronized void register(Klass klass) {
    if (klass.id() != 0) {
      throw new IllegalStateException(klass + " is already registered");
    }
    int id = ids.take(klass);
    if (id == klasses.length) {
      klasses = Arrays.copyOf(klasses, id * 2);
      shapes = Arrays.copyOf(shapes, id * 2);
    }
    klass.bind(id, space);
    klasses[id] = klass;
    shapes[id] = new Shape(klass, model);
    space.fill(klass);
    classesEverLoaded += klass instanceof InstanceKlass ? 1 : 0;
    klass.loaderData().add(klass);
  }

  /** Forgets the klasses of loader data that has died. */
  public synchronized void unregister(ClassLoaderData dead) {
    for (Klass klass : dead.klasses()) {
      Arrays.fill(klasses, klass.id(), klass.id() + 1, null);
      Arrays.fill(shapes, klass.id(), klass.id() + 1, null);
      classesUnloaded += klass instanceof InstanceKlass ? 1 : 0;
      discardPageIfDead(klass.id());
      ids.retire(klass.id());
    }
  }

  private void discardPageIfDead(int id) {
    int perPage = (int) (VirtualMemory.PAGE_BYTES / KlassSpace.RECORD_BYTES);
    int first = id - id % perPage;
    for (int neighbour = first; neighbour < first + perPage; neighbour++) {
      if (klasses[neighbour] != null) {
        return;
      }
    }
    VirtualMemory.discard(
        space.base() + (long) first * KlassSpace.RECORD_BYTES, VirtualMemory.PAGE_BYTES);
  }

  /** Classes and interfaces, without arrays. */
  public synchronized long classesEverLoaded() {
    return classesEverLoaded;
  }

  public synchronized long classesUnloaded() {
    return classesUnloaded;
  }
}
