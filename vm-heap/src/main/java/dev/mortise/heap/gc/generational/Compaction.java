package dev.mortise.heap.gc.generational;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.heap.gc.HeapContext;
import dev.mortise.heap.gc.MarkBitmap;
import dev.mortise.heap.gc.ObjectScanner;
import dev.mortise.heap.gc.Space;
import dev.mortise.heap.gc.Words;
import dev.mortise.heap.klass.Shape;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.heap.oop.Oops;

/**
 * The second half of a full collection: slides every marked object, young ones too, to the bottom
 * of the old space, keeping their order.
 *
 * <p>An object's new address is the number of marked words below it. A table holds that number for
 * the start of each block of the bitmap, and a population count gives the rest. So no forwarding
 * address is stored in any mark word, and one pass both updates and moves each object. With handles
 * no reference changes, so that pass scans nothing and updates each object's handle.
 */
final class Compaction extends ObjectScanner implements OopVisitor {
  private final Generations generations;
  private final MarkBitmap live;
  private final long heapStart;

  /** Where the table entry of address 0 would be. */
  private final long wordsBelowBlock;

  /** Nothing below this is dead, so nothing below it moves. */
  private long denseEnd;

  private final OopVisitor survivors =
      new OopVisitor() {
        @Override
        public long visit(@Oop long oop) {
          if (!live.isMarked(model.body(oop))) {
            return Oops.NULL;
          }
          return model.usesHandles() ? oop : newAddress(oop);
        }
      };

  Compaction(HeapContext context, Generations generations, MarkBitmap live) {
    super(context);
    this.generations = generations;
    this.live = live;
    heapStart = context.memory.start();
    long table = context.memory.reservations().reserve(entryOffset(context.memory.bytes()));
    wordsBelowBlock = table - entryOffset(heapStart);
  }

  private static long entryOffset(long address) {
    return (address >>> MarkBitmap.BLOCK_SHIFT) * Long.BYTES;
  }

  void run(boolean poison) {
    refreshShapes();
    Space old = generations.old;
    denseEnd = live.nextUnmarked(old.bottom, old.top);
    if (!model.usesHandles()) {
      countLiveWords();
      context.visitAllRoots(this);
    }
    context.marks.sweep(survivors, true);
    context.memory.handles().sweepAll(survivors);
    long newTop = old.bottom;
    for (Space space : generations.inAddressOrder) {
      newTop = slide(space, newTop);
    }
    for (Space space : generations.inAddressOrder) {
      live.clearBlocks(space.bottom, space.top);
    }
    generations.cards.cleanAllBelow(old.top);
    old.truncate(newTop, poison);
    generations.emptyYoung(poison);
  }

  private void countLiveWords() {
    long words = 0;
    for (Space space : generations.inAddressOrder) {
      long first = space.bottom & -MarkBitmap.BLOCK_BYTES;
      for (long block = first; block < space.top; block += MarkBitmap.BLOCK_BYTES) {
        words += countBlock(block, words);
      }
    }
  }

  private int countBlock(long block, long wordsBelow) {
    UNSAFE.putLong(null, wordsBelowBlock + entryOffset(block), wordsBelow);
    return Long.bitCount(live.blockBits(block));
  }

  @Oop
  private long newAddress(@Oop long oop) {
    long words = UNSAFE.getLong(null, wordsBelowBlock + entryOffset(oop)) + live.markedBelow(oop);
    return heapStart + (words << MarkBitmap.WORD_SHIFT);
  }

  /** Moves a space's live objects to {@code target}, and returns where they end. */
  private long slide(Space space, long target) {
    long next = target;
    long body = live.nextMarked(space.bottom, space.top);
    while (body < space.top) {
      long bytes = updateAndMove(body, next);
      next += bytes;
      body += bytes;
      if (!live.isMarked(body)) {
        body = live.nextMarked(body, space.top);
      }
    }
    return next;
  }

  /** Returns the object's size. */
  private long updateAndMove(long body, long target) {
    long oop = model.objectAt(body);
    Shape shape = shapeOf(oop);
    long bytes = context.sizeOf(oop, shape);
    if (model.usesHandles()) {
      model.forward(oop, target);
    } else if (!shape.isLeaf) {
      scan(oop, shape);
    }
    if (target != body) {
      Words.copy(body, target, bytes);
      generations.cards.recordObject(target, bytes);
    }
    return bytes;
  }

  @Override
  protected void visitSlot(long slot) {
    long oop = model.loadSlot(slot);
    if (oop >= denseEnd) {
      model.storeSlot(slot, newAddress(oop));
    }
  }

  @Override
  public long visit(@Oop long oop) {
    return oop < denseEnd ? oop : newAddress(oop);
  }
}
