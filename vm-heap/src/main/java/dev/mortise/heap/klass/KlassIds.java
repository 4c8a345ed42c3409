package dev.mortise.heap.klass;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives out klass ids. The id of an unloaded class is at first only retired, so a cache that still
 * holds it never hits. When enough have gathered, a collection empties every such cache, and they
 * can be given out again. Whatever keeps an id, or a method's key, without keeping its class alive
 * must therefore be registered here.
 */
public final class KlassIds {
  private static final int SMALLEST_BATCH = 1024;

  private final int limit;
  private final BitSet retired = new BitSet();
  private final BitSet taken = new BitSet();
  private final List<Runnable> listeners = new ArrayList<>();
  private final Set<Object> caches = Collections.newSetFromMap(new WeakHashMap<>());
  private int noneFreeBelow = 1;

  KlassIds(int limit) {
    this.limit = limit;
  }

  /**
   * The listener must forget such ids. It runs inside a collection, and must not touch the heap.
   */
  public synchronized void beforeReuse(Runnable listener) {
    listeners.add(listener);
  }

  /** Returns the array, which is zeroed before each reuse for as long as anything refers to it. */
  public synchronized int[] cache(int[] ids) {
    caches.add(ids);
    return ids;
  }

  /** The same for entries that hold ids, which are set to null. */
  public synchronized <T extends @Nullable Object> T[] cache(T[] entries) {
    caches.add(entries);
    return entries;
  }

  /** The lowest free id, since the interpreter links calls of handles only for low ones. */
  synchronized int take(Klass klass) {
    int id = taken.nextClearBit(noneFreeBelow);
    if (id == limit) {
      throw new OutOfMemoryError("No klass id is left for " + klass);
    }
    taken.set(id);
    noneFreeBelow = id + 1;
    return id;
  }

  synchronized void retire(int id) {
    retired.set(id);
  }

  /**
   * World stopped. Emptying the caches takes time for each live class, so a batch must repay it.
   */
  synchronized void reuseIfWorthwhile() {
    if (retired.cardinality() < Math.max(SMALLEST_BATCH, taken.cardinality() / 4)) {
      return;
    }
    listeners.forEach(Runnable::run);
    for (Object cache : caches) {
      if (cache instanceof int[] ids) {
        Arrays.fill(ids, 0);
      } else {
        Arrays.fill((Object[]) cache, null);
      }
    }
    taken.andNot(retired);
    retired.clear();
    noneFreeBelow = 1;
  }
}
