package dev.mortise.core.code;

import dev.mortise.heap.klass.Klass;

/** The class that an instruction allocates or tests for. */
@SuppressWarnings("NullAway.Init")
public final class TypeLink implements Link {
  /** For NEW_ARRAY the entry names the component, and is 0 if that is primitive. */
  public final int poolIndex;

  /** For NEW_ARRAY, the array class. */
  public Klass klass;

  TypeLink(int poolIndex) {
    this.poolIndex = poolIndex;
  }
}
