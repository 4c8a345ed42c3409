package dev.mortise.core.code;

import java.util.Arrays;

/** The cases of a SWITCH. */
public final class SwitchTable implements Link {
  /** Ascending. */
  public final int[] keys;

  /** One for each key, then the default. */
  public final int[] targets;

  private final boolean dense;

  /** How often the interpreter has taken each target. Racy by design. */
  private final int[] hits;

  SwitchTable(int[] keys, int[] targets) {
    this.keys = keys;
    this.targets = targets;
    hits = new int[targets.length];
    dense = keys.length > 0 && (long) keys[keys.length - 1] - keys[0] == keys.length - 1;
  }

  public int target(int key) {
    return targets[indexOf(key)];
  }

  /** Also counts the case. */
  public int take(int key) {
    int index = indexOf(key);
    hits[index]++;
    return targets[index];
  }

  /** The part of all executions that went to the target with this index. */
  public double share(int index) {
    double all = 1;
    for (int count : hits) {
      all += Integer.toUnsignedLong(count);
    }
    return Integer.toUnsignedLong(hits[index]) / all;
  }

  public void forgetCounts() {
    Arrays.fill(hits, 0);
  }

  private int indexOf(int key) {
    long index = dense ? (long) key - keys[0] : Arrays.binarySearch(keys, key);
    return index >= 0 && index < keys.length ? (int) index : keys.length;
  }
}
