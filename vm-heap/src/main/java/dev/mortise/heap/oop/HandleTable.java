package dev.mortise.heap.oop;

import java.util.Arrays;

/**
 * Long-lived handles. Those written since they were last seen to point to an old object are also on
 * a list of recent handles, which is all that a young collection reads.
 */
public final class HandleTable {
  private Handle[] all = new Handle[64];
  private int count;
  private Handle[] recent = new Handle[64];
  private int recentCount;

  public synchronized Handle create(@Oop long oop) {
    Handle handle = new Handle(Oops.NULL);
    handle.table = this;
    handle.index = count;
    all = append(all, count++, handle);
    handle.set(oop);
    return handle;
  }

  /** Clears and forgets a handle. Returns false, and does nothing, if it is not in this table. */
  @SuppressWarnings("ReferenceEquality")
  public synchronized boolean release(Handle handle) {
    if (handle.table != this) {
      return false;
    }
    Handle last = all[--count];
    last.index = handle.index;
    all[handle.index] = last;
    forget(all, count, count + 1);
    handle.table = null;
    handle.oop = Oops.NULL;
    return true;
  }

  synchronized void noteWrite(Handle handle) {
    if (handle.isRecent) {
      return;
    }
    if (recentCount == recent.length && recentCount > 2 * count) {
      dropReleased();
    }
    handle.isRecent = true;
    recent = append(recent, recentCount++, handle);
  }

  /** Keeps the list short when handles come and go with no collection in between. */
  private void dropReleased() {
    int kept = 0;
    for (int i = 0; i < recentCount; i++) {
      if (recent[i].table != null) {
        recent[kept++] = recent[i];
      }
    }
    truncateRecent(kept);
  }

  /** Offers every handle. The world is stopped. */
  public synchronized void visitAll(OopVisitor visitor) {
    for (int i = 0; i < count; i++) {
      all[i].visit(visitor);
    }
  }

  /** Offers the recent handles. One that ends up below {@code youngStart} is no longer recent. */
  public synchronized void visitRecent(OopVisitor visitor, ObjectModel model, long youngStart) {
    int kept = 0;
    for (int i = 0; i < recentCount; i++) {
      if (staysRecent(recent[i], visitor, model, youngStart)) {
        recent[kept++] = recent[i];
      }
    }
    truncateRecent(kept);
  }

  private static boolean staysRecent(
      Handle handle, OopVisitor visitor, ObjectModel model, long youngStart) {
    handle.visit(visitor);
    handle.isRecent = model.body(handle.oop) >= youngStart;
    return handle.isRecent;
  }

  private void truncateRecent(int length) {
    forget(recent, length, recentCount);
    recentCount = length;
  }

  private static void forget(Handle[] handles, int from, int to) {
    Arrays.fill(handles, from, to, null);
  }

  private static Handle[] append(Handle[] handles, int index, Handle handle) {
    Handle[] result = index < handles.length ? handles : Arrays.copyOf(handles, index * 2);
    result[index] = handle;
    return result;
  }
}
