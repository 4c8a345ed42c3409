package dev.mortise.heap.memory;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Names host objects by small integers, so that raw memory can refer to them. Ids start at 1 and
 * are recycled. Reading takes no lock.
 */
public final class IdTable<T> {
  private volatile @Nullable Object[] entries = new Object[64];
  private int[] freeIds = new int[16];
  private int freeCount;
  private int limit = 1;

  public synchronized int add(T entry) {
    int id = freeCount > 0 ? freeIds[--freeCount] : limit++;
    @Nullable Object[] table = id < entries.length ? entries : Arrays.copyOf(entries, id * 2);
    table[id] = entry;
    entries = table;
    return id;
  }

  /** Returns the entry of an id that is in use; null if it has been removed. */
  @SuppressWarnings({"unchecked", "NullAway"})
  public T get(int id) {
    return (T) entries[id];
  }

  public synchronized void remove(int id) {
    if (entries[id] == null) {
      throw new IllegalArgumentException("Id " + id + " is not in use");
    }
    entries[id] = null;
    if (freeCount == freeIds.length) {
      freeIds = Arrays.copyOf(freeIds, freeCount * 2);
    }
    freeIds[freeCount++] = id;
  }

  /** Returns a number above every id that has been given out. */
  public synchronized int limit() {
    return limit;
  }
}
