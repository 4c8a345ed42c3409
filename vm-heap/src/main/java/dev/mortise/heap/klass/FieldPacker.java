package dev.mortise.heap.klass;

import dev.mortise.heap.memory.Memory;
import java.util.ArrayList;
import java.util.List;

/** Places naturally aligned fields one at a time, each in the smallest hole that takes it. */
final class FieldPacker {
  /** Two cache lines, since processors fetch them in pairs. */
  private static final int CONTENDED_PADDING = 128;

  private record Hole(int start, int end) {}

  private final List<Hole> holes = new ArrayList<>();
  private int end;
  private int lastFieldEnd;
  private boolean appendsOnly;

  FieldPacker(int start) {
    end = start;
    lastFieldEnd = start;
  }

  /** Returns a packer for statics, in which HotSpot fills no holes. */
  static FieldPacker forStatics() {
    FieldPacker packer = new FieldPacker(0);
    packer.appendsOnly = true;
    return packer;
  }

  /** Returns a packer that goes on, for a subclass, after this one's last field. */
  FieldPacker forSubclass() {
    FieldPacker packer = new FieldPacker(lastFieldEnd);
    if (appendsOnly) {
      packer.pad();
    } else {
      packer.holes.addAll(holes);
    }
    return packer;
  }

  /** Leaves a gap against false sharing. From here on fields are only appended. */
  void pad() {
    end += CONTENDED_PADDING;
    holes.clear();
    appendsOnly = true;
  }

  /** Returns the offset of a new field. */
  int place(int bytes) {
    int best = smallestHoleFor(bytes);
    int start = best < 0 ? end : holes.get(best).start();
    int offset = (int) Memory.alignUp(start, bytes);
    if (best < 0) {
      addHole(holes.size(), start, offset);
      end = offset + bytes;
      lastFieldEnd = end;
    } else {
      addHole(best, offset + bytes, holes.remove(best).end());
      addHole(best, start, offset);
    }
    return offset;
  }

  /** Of equal holes the last wins, as in HotSpot. */
  private int smallestHoleFor(int bytes) {
    int best = -1;
    int bestSize = Integer.MAX_VALUE;
    for (int i = 0; i < holes.size(); i++) {
      Hole hole = holes.get(i);
      int size = hole.end() - hole.start();
      if (size <= bestSize && Memory.alignUp(hole.start(), bytes) + bytes <= hole.end()) {
        best = i;
        bestSize = size;
      }
    }
    return best;
  }

  private void addHole(int index, int from, int to) {
    if (from < to && !appendsOnly) {
      holes.add(index, new Hole(from, to));
    }
  }

  int end() {
    return end;
  }

  int lastFieldEnd() {
    return lastFieldEnd;
  }
}
