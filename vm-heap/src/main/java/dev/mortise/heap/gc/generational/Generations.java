package dev.mortise.heap.gc.generational;

import dev.mortise.heap.gc.HeapMemory;
import dev.mortise.heap.gc.Space;
import dev.mortise.heap.memory.Memory;
import java.util.List;

/**
 * The four spaces, in address order: old, eden and two survivor spaces. So one compare tells young
 * from old.
 *
 * <p>The old space alone has addresses for the whole heap limit, and all spaces together never hold
 * more than that limit. So whatever survives always fits, and promotion cannot fail.
 */
final class Generations {

  private static final long LARGEST_EDEN = 512 << 20;
  private static final int EDEN_PER_SURVIVOR = 4;

  final Space old;
  final Space eden;
  final List<Space> inAddressOrder;
  final long youngStart;
  final Cards cards;

  /** The survivor space that holds objects between collections. */
  Space from;

  Space to;

  Generations(HeapMemory memory, long maxBytes) {
    long edenBytes = largestEden(maxBytes);
    old = new Space(memory.start(), aligned(maxBytes));
    eden = new Space(old.end, aligned(edenBytes));
    from = new Space(eden.end, aligned(survivorBytes(edenBytes)));
    to = new Space(from.end, aligned(survivorBytes(edenBytes)));
    inAddressOrder = List.of(old, eden, from, to);
    youngStart = eden.start;
    cards = new Cards(memory, old);
  }

  static long addressSpace(long maxBytes) {
    long edenBytes = largestEden(maxBytes);
    return aligned(maxBytes) + aligned(edenBytes) + 2 * aligned(survivorBytes(edenBytes));
  }

  static long largestEden(long maxBytes) {
    return Math.min(maxBytes / 3, LARGEST_EDEN);
  }

  static long survivorBytes(long edenBytes) {
    return edenBytes / EDEN_PER_SURVIVOR;
  }

  private static long aligned(long bytes) {
    return Memory.alignUp(bytes, Space.ALIGNMENT);
  }

  long usedBytes() {
    return old.usedBytes() + eden.usedBytes() + from.usedBytes();
  }

  /**
   * Takes room for one object in the old space. The caller has stopped or locked out all others.
   */
  long allocateOld(long bytes) {
    long address = old.top;
    old.top = address + bytes;
    cards.recordObject(address, bytes);
    return address;
  }

  /** Frees eden and the from-space, whose live objects have all been moved. */
  void emptyYoung(boolean poison) {
    eden.truncate(eden.bottom, poison);
    from.truncate(from.bottom, poison);
  }

  void swapSurvivors() {
    Space emptied = from;
    from = to;
    to = emptied;
  }
}
