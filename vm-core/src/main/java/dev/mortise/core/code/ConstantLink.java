package dev.mortise.core.code;

import dev.mortise.heap.oop.Handle;

/** A loadable constant, or for STATICS the field whose holder's mirror is wanted. */
@SuppressWarnings("NullAway.Init")
public final class ConstantLink implements Link {
  public final int poolIndex;
  public Handle handle;
  public long bits;

  ConstantLink(int poolIndex) {
    this.poolIndex = poolIndex;
  }
}
