package dev.mortise.core.code;

import dev.mortise.core.meta.Field;

/** The field of a get or put. */
@SuppressWarnings("NullAway.Init")
public final class FieldLink implements Link {
  public final int poolIndex;
  public final boolean isStatic;
  public Field field;

  FieldLink(int poolIndex, boolean isStatic) {
    this.poolIndex = poolIndex;
    this.isStatic = isStatic;
  }
}
