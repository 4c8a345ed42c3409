package dev.mortise.core.code;

import java.util.Arrays;

/** The cases of a SWITCH. */
public final class SwitchTable implements Link {
  /** Ascending. */
  public final int[] keys;

  /** One for each key, then the default. */
  public final int[] targets;

  private final boolean dense;

  SwitchTable(int[] keys, int[] targets) {
    this.keys = keys;
    this.targets = targets;

    dense = keys.length > 0 && (long) keys[keys.length - 1] - keys[0] == keys.length - 1;
  }

  public int target(int key) {

    long index = dense ? (long) key - keys[0] : Arrays.binarySearch(keys, key);
    return targets[index >= 0 && index < keys.length ? (int) index : keys.length];
  }
}
