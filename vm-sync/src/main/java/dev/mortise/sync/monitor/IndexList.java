package dev.mortise.sync.monitor;

import java.util.Arrays;

/** A growable list of monitor indexes in no particular order. */
final class IndexList {
  private int[] indexes = new int[64];
  private int size;

  int size() {
    return size;
  }

  int get(int position) {
    return indexes[position];
  }

  void add(int index) {
    if (size == indexes.length) {
      indexes = Arrays.copyOf(indexes, 2 * size);
    }
    indexes[size++] = index;
  }

  /** Removes an entry by moving the last one into its place. */
  int removeAt(int position) {
    int removed = indexes[position];
    indexes[position] = indexes[--size];
    return removed;
  }
}
