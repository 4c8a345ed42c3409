package dev.mortise.heap.oop;

import org.jspecify.annotations.Nullable;

/**
 * A reference that the collector updates when its object moves. The constructor makes one that is
 * no root until somebody visits it; threads, loader data and the heap hand out rooted ones.
 */
public final class Handle {
  /** Public so that generated code reads it with one load. Write it through {@link #set}. */
  @Oop public long oop;

  @Nullable HandleTable table;
  int index;
  boolean isRecent;

  public Handle(@Oop long oop) {
    this.oop = oop;
  }

  @Oop
  public long oop() {
    return oop;
  }

  public void set(@Oop long value) {
    oop = value;
    HandleTable owner = table;
    if (owner != null && !isRecent && value != Oops.NULL) {
      owner.noteWrite(this);
    }
  }

  /** Offers the object, if there is one, and takes its new address. */
  public void visit(OopVisitor visitor) {
    if (oop != Oops.NULL) {
      oop = visitor.visit(oop);
    }
  }
}
