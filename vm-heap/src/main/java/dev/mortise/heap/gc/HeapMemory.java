package dev.mortise.heap.gc;

import dev.mortise.heap.memory.Reservations;
import dev.mortise.heap.memory.VirtualMemory;
import dev.mortise.heap.oop.ObjectModel;

/** The address range in which all objects lie, and the model that follows from where it is. */
public record HeapMemory(Reservations reservations, long start, long bytes, ObjectModel model) {
  /** Reserves the range and its card table, low enough for references with no base if it can. */
  public static HeapMemory reserve(Reservations reservations, long bytes) {
    long start = reservations.reservePreferablyBelow(ObjectModel.REACH, bytes);
    VirtualMemory.preferHugePages(start, bytes);
    long cards = reservations.reserve(ObjectModel.cardTableBytes(bytes));
    return new HeapMemory(reservations, start, bytes, ObjectModel.forHeap(start, bytes, cards));
  }
}
