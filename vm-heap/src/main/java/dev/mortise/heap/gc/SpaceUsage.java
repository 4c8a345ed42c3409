package dev.mortise.heap.gc;

/**
 * The addresses that one space of the heap has handed out, from {@code bottom} up to {@code top}.
 */
public record SpaceUsage(String name, long bottom, long top) {
  public boolean contains(long address) {
    return address >= bottom && address < top;
  }
}
