package dev.mortise.heap.gc.generational;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.heap.gc.HeapContext;
import dev.mortise.heap.gc.Space;
import dev.mortise.heap.gc.Tracer;
import dev.mortise.heap.gc.Words;
import dev.mortise.heap.klass.Shape;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import java.util.Arrays;

/**
 * Copies what lives in eden and the from-space to the to-space, or to the old space once it is old
 * enough or the to-space is full. Only the abandoned copy's mark is overwritten, with the new
 * address. All loader data and all old objects count as live, and soft references as strong.
 */
final class YoungCollection extends Tracer {
  private final Generations generations;
  private final Cards cards;
  private final long youngStart;
  private final long[] bytesByAge = new long[MarkWord.MAX_AGE + 1];
  private Space to;
  private int tenuringAge = MarkWord.MAX_AGE;

  YoungCollection(HeapContext context, Generations generations) {
    super(context);
    this.generations = generations;
    cards = generations.cards;
    youngStart = generations.youngStart;
    to = generations.to;
  }

  void run(long survivorBytes, boolean poison) {
    context.marks.beforeCollection(false);
    to = generations.to;
    to.limit = to.bottom + survivorBytes;
    startTracing();
    // Cards come first: cleaning one later could undo the mark that a promoted object has made.
    scanDirtyCards(generations.old.top);
    context.visitThreadRoots(this);
    context.globalHandles.visitRecent(this, model, youngStart);
    context.loaders.handles().visitRecent(this, model, youngStart);
    finishTracing();
    context.weakHandles.visitRecent(survivors, model, youngStart);
    context.marks.sweep(survivors, false);
    context.memory.handles().sweepRecent(survivors, youngStart);
    generations.emptyYoung(poison);
    generations.swapSurvivors();
    adjustTenuringAge(survivorBytes);
    context.marks.afterCollection(false);
  }

  private void scanDirtyCards(long oldTop) {
    long end = cards.cardAbove(oldTop);
    long card = cards.nextDirty(cards.cardOf(generations.old.bottom), end);
    while (card < end) {
      long runEnd = cards.cleanRun(card, end);
      long limit = Math.min(cards.startOf(runEnd), oldTop);
      for (long body = cards.firstObject(card); body < limit; ) {
        body += scanOldObject(model.objectAt(body), cards.startOf(card), limit);
      }
      card = cards.nextDirty(runEnd, end);
    }
  }

  /** Returns the object's size. */
  private long scanOldObject(@Oop long oop, long from, long limit) {
    Shape shape = shapeOf(oop);
    if (!shape.isLeaf) {
      scanBetween(oop, shape, from, limit);
    }
    return context.sizeOf(oop, shape);
  }

  @Override
  protected void drain() {
    while (!work.isEmpty()) {
      scanCopy(work.pop());
    }
  }

  private void scanCopy(@Oop long copy) {
    Shape shape = shapeOf(copy);
    if (!shape.isPlainInstance) {
      scan(copy, shape);
      return;
    }
    // The hottest loop of all is written out, so that its call of visitSlot is not virtual.
    int[] offsets = shape.referenceOffsets;
    for (int i = offsets.length - 1; i >= 0; i--) {
      visitSlot(model.address(copy, offsets[i]));
    }
  }

  @Override
  protected void visitSlot(long slot) {
    long oop = model.loadSlot(slot);
    if (model.body(oop) >= youngStart) {
      // Only through a handle can an unvisited slot already lead to the to-space.
      long copy = model.usesHandles() ? visit(oop) : evacuate(oop);
      model.storeSlot(slot, copy);
      if (slot < youngStart && model.body(copy) >= youngStart) {
        model.markCard(slot);
      }
    }
  }

  @Override
  public long visit(@Oop long oop) {
    return isCondemned(oop) ? evacuate(oop) : oop;
  }

  @Override
  protected long survivor(@Oop long oop) {
    return isCondemned(oop) ? model.forwardee(oop) : oop;
  }

  @Override
  protected boolean keepsReferent(@Oop long softReference) {
    return true;
  }

  private boolean isCondemned(@Oop long oop) {
    long body = model.body(oop);
    return body >= youngStart && (body < to.start || body >= to.end);
  }

  @Oop
  private long evacuate(@Oop long oop) {
    long mark = model.mark(oop);
    return MarkWord.isForwarded(mark) ? model.forwardee(oop) : copy(oop, mark);
  }

  @Oop
  private long copy(@Oop long oop, long mark) {
    Shape shape = shapeOf(oop);
    long bytes = context.sizeOf(oop, shape);
    long ageAddress = ageAddress(oop, mark);
    long ageWord = UNSAFE.getLong(null, ageAddress);
    int age = MarkWord.age(ageWord);
    long target = to.top;
    if (age < tenuringAge && bytes <= to.limit - target) {
      to.top = target + bytes;
      UNSAFE.putLong(null, ageAddress, MarkWord.withAge(ageWord, age + 1));
      bytesByAge[age + 1] += bytes;
    } else {
      target = generations.allocateOld(bytes);
    }
    Words.copy(model.body(oop), target, bytes);
    long copy = model.forward(oop, target);
    if (!shape.isLeaf) {
      work.push(copy);
    }
    return copy;
  }

  private long ageAddress(@Oop long oop, long mark) {
    long displaced = MarkWord.mayBeDisplaced(mark) ? context.marks.displacedMarkAddress(mark) : 0;
    return displaced == 0 ? model.markAddress(oop) : displaced;
  }

  /** Tenures earlier when the survivors fill more than half of their space, as HotSpot does. */
  private void adjustTenuringAge(long survivorBytes) {
    long total = bytesByAge[1];
    tenuringAge = 1;
    while (tenuringAge < MarkWord.MAX_AGE && total <= survivorBytes / 2) {
      total += bytesByAge[++tenuringAge];
    }
    Arrays.fill(bytesByAge, 0);
  }
}
