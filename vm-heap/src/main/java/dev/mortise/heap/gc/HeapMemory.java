package dev.mortise.heap.gc;

import dev.mortise.heap.memory.Memory;
import dev.mortise.heap.memory.Reservations;
import dev.mortise.heap.memory.VirtualMemory;
import dev.mortise.heap.oop.Layout;
import dev.mortise.heap.oop.ObjectModel;

/** The address range in which all objects lie, and the model that follows from where it is. */
public record HeapMemory(
    Reservations reservations, long start, long bytes, ObjectModel model, HandlePool handles) {
  /** Klass records start on a multiple of this, so the low half of a klass pointer gives its id. */
  private static final long KLASS_ALIGNMENT = 1L << Integer.SIZE;

  /**
   * Reserves the range, its card table and the klass records. What references name, which is the
   * range or the handles, lies low enough to need no base if it can.
   */
  public static HeapMemory reserve(Reservations reservations, long bytes, Layout layout) {
    boolean compressed = layout.referenceBytes() < Long.BYTES;
    long namedBytes = layout.usesHandles() ? HandlePool.addressSpace(bytes) : bytes;
    long named =
        compressed
            ? reservations.reservePreferablyBelow(ObjectModel.REACH, namedBytes)
            : reservations.reserve(namedBytes);
    long start = layout.usesHandles() ? reservations.reserve(bytes) : named;
    VirtualMemory.preferHugePages(start, bytes);
    long cards = reservations.reserve(ObjectModel.cardTableBytes(bytes));
    ObjectModel model =
        new ObjectModel(
            layout,
            compressed ? ObjectModel.baseFor(named, namedBytes) : 0,
            cards - ObjectModel.cardTableBytes(start),
            Memory.alignUp(reservations.reserve(2 * KLASS_ALIGNMENT), KLASS_ALIGNMENT));
    HandlePool handles = new HandlePool(named, layout.usesHandles() ? namedBytes : 0);
    return new HeapMemory(reservations, start, bytes, model, handles);
  }
}
