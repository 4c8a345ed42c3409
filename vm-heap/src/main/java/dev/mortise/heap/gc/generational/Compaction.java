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
 * address is stored in any mark word, and one pass both updates and moves each object.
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
          return live.isMarked(oop) ? newAddress(oop) : Oops.NULL;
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
    return (address >>> MarkBitmap.BLOCK_SHIFT) * Integer.BYTES;
  }

  void run(boolean poison) {
    refreshShapes();
    Space old = generations.old;
    denseEnd = live.nextUnmarked(old.bottom, old.top);
    countLiveWords();
    context.visitAllRoots(this);
    context.marks.sweep(survivors, true);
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
    int words = 0;
    for (Space space : generations.inAddressOrder) {
      long first = space.bottom & -MarkBitmap.BLOCK_BYTES;
      for (long block = first; block < space.top; block += MarkBitmap.BLOCK_BYTES) {
        words += countBlock(block, words);
      }
    }
  }

  private int countBlock(long block, int wordsBelow) {
    UNSAFE.putInt(null, wordsBelowBlock + entryOffset(block), wordsBelow);
    return Long.bitCount(live.blockBits(block));
  }

  @Oop
  private long newAddress(@Oop long oop) {
    int words = UNSAFE.getInt(null, wordsBelowBlock + entryOffset(oop)) + live.markedBelow(oop);
    return heapStart + (Integer.toUnsignedLong(words) << MarkBitmap.WORD_SHIFT);
  }

  /** Moves a space's live objects to {@code target}, and returns where they end. */
  private long slide(Space space, long target) {
    long next = target;
    long oop = live.nextMarked(space.bottom, space.top);
    while (oop < space.top) {
      long bytes = updateAndMove(oop, next);
      next += bytes;
      oop += bytes;
      if (!live.isMarked(oop)) {
        oop = live.nextMarked(oop, space.top);
      }
    }
    return next;
  }

  /** Returns the object's size. */
  private long updateAndMove(@Oop long oop, long target) {
    Shape shape = shapeOf(oop);
    long bytes = context.sizeOf(oop, shape);
    if (!shape.isLeaf) {
      scan(oop, shape);
    }
    if (target != oop) {
      Words.copy(oop, target, bytes);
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
