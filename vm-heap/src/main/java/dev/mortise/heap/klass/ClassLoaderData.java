package dev.mortise.heap.klass;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.HandleTable;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The klasses that are unloaded together, and the objects that they keep: those of one loader, or
 * one hidden class. It lives while its loader, one of its mirrors or one of its instances does, or
 * while live data depends on it.
 */
@SuppressWarnings("ReferenceEquality")
public final class ClassLoaderData {
  private final HandleTable table;
  private final @Nullable ClassLoaderData owner;
  private final List<Handle> handles = new ArrayList<>();
  private final List<Klass> klasses = new ArrayList<>();
  private final Set<ClassLoaderData> dependencies = new HashSet<>();
  private final Handle loader;
  private volatile boolean permanent;
  private volatile boolean pinned;
  private volatile @Nullable Object attachment;
  int id;

  /** Whether the current full collection has reached this data. */
  boolean marked;

  ClassLoaderData(HandleTable table, @Oop long loaderOop) {
    this.table = table;
    owner = null;
    loader = keep(loaderOop);
  }

  ClassLoaderData(ClassLoaderData owner) {
    this.owner = owner;
    table = owner.table;
    loader = owner.loader;
    pinned = true;
    dependencies.add(owner);
  }

  /** Recycled once this data has been unloaded. */
  public int id() {
    return id;
  }

  /** The defining loader; 0 for the boot loader. */
  @Oop
  public long loader() {
    return loader.oop;
  }

  /** The defining loader's own data, which is this one unless this belongs to a hidden class. */
  public ClassLoaderData owner() {
    return owner == null ? this : owner;
  }

  /** Returns a handle that is a root for as long as this data lives. */
  public synchronized Handle keep(@Oop long oop) {
    Handle handle = table.create(oop);
    handles.add(handle);
    return handle;
  }

  /** Keeps the other data alive for as long as this one lives. */
  public void dependOn(ClassLoaderData other) {
    if (other != this && !other.permanent) {
      synchronized (this) {
        dependencies.add(other);
      }
    }
  }

  public boolean isPermanent() {
    return permanent;
  }

  public void makePermanent() {
    permanent = true;
  }

  /** Lets a hidden class's data die, once its mirror is there to keep it alive. */
  public void unpin() {
    pinned = false;
  }

  boolean isRoot() {
    return permanent || pinned;
  }

  /** Whether the current full collection has found this data to be alive. */
  public boolean isMarked() {
    return marked;
  }

  /** Returns a snapshot, in the order of registration. */
  public synchronized List<Klass> klasses() {
    return List.copyOf(klasses);
  }

  synchronized void add(Klass klass) {
    klasses.add(klass);
    InstanceKlass superKlass = klass.superKlass();
    if (superKlass != null) {
      dependOn(superKlass.loaderData());
    }
    for (InstanceKlass anInterface : klass.interfaces()) {
      dependOn(anInterface.loaderData());
    }
  }

  /** Returns what the class loading code has attached, which it must have done. */
  public Object attachment() {
    return Objects.requireNonNull(attachment, "Nothing is attached to this loader data");
  }

  public boolean hasAttachment() {
    return attachment != null;
  }

  public void attach(Object value) {
    attachment = value;
  }

  synchronized void trace(OopVisitor visitor, LoaderGraph graph) {
    for (Handle handle : handles) {
      handle.visit(visitor);
    }
    for (ClassLoaderData dependency : dependencies) {
      graph.mark(dependency);
    }
  }

  synchronized void releaseHandles() {
    for (Handle handle : handles) {
      table.release(handle);
    }
    handles.clear();
  }
}
