package dev.mortise.sync.monitor;

import java.util.Arrays;

/** A growable list of monitor indexes in no particular order. */
final class IndexList {
  private int[] indexes = new int[64];
  private int[] positions = new int[64];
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
    if (index >= positions.length) {
      positions = Arrays.copyOf(positions, 2 * index);
    }
    positions[index] = size;
    indexes[size++] = index;
  }

  boolean contains(int index) {
    return index < positions.length
        && positions[index] < size
        && indexes[positions[index]] == index;
  }

  void remove(int index) {
    removeAt(positions[index]);
  }

  /** Removes an entry by moving the last one into its place. */
  int removeAt(int position) {
    int removed = indexes[position];
    int last = indexes[--size];
    indexes[position] = last;
    positions[last] = position;
    return removed;
  }
}
