package dev.mortise.sync.strategy;

import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.MarkWord;
import java.util.List;

/** A run of bits in a mark word, as a person would name it. */
public record MarkField(String name, long mask) {
  public static final MarkField TAG = new MarkField("tag", MarkWord.TAG_MASK);
  public static final MarkField BIAS =
      new MarkField("biased", MarkWord.ANONYMOUSLY_BIASED ^ MarkWord.UNLOCKED);
  public static final MarkField AGE = new MarkField("age", MarkWord.withAge(0, MarkWord.MAX_AGE));

  /** In the classic 64-bit mark. */
  public static final MarkField HASH = hash(MarkFormat.CLASSIC64);

  private static MarkField hash(MarkFormat format) {
    return new MarkField("hash", format.withHash(0, format.maxHash()));
  }

  /** The fields of a classic 64-bit mark in the state that it is in, highest first. */
  public static List<MarkField> classic(long mark) {
    return of(MarkFormat.CLASSIC64, mark);
  }

  /** The same for any format. */
  public static List<MarkField> of(MarkFormat format, long mark) {
    if (format.holdsKlass() && !MarkWord.isForwarded(mark)) {
      return List.of(new MarkField("klass", format.klassMask()), hash(format), AGE, TAG);
    }
    if (MarkWord.isUnlocked(mark)) {
      return List.of(hash(format), AGE, BIAS, TAG);
    }
    if (MarkWord.isBiased(mark)) {
      return List.of(
          new MarkField("thread", format.threadBits(-1) & format.mask()),
          new MarkField("epoch", format.withEpoch(0, MarkWord.EPOCHS - 1)),
          AGE,
          BIAS,
          TAG);
    }
    String target =
        MarkWord.isInflated(mark)
            ? "monitor"
            : MarkWord.isForwarded(mark) ? "new address / 4" : "record offset / 4";
    return List.of(new MarkField(target, format.mask() & ~MarkWord.TAG_MASK), TAG);
  }

  public long valueIn(long mark) {
    return (mark & mask) >>> Long.numberOfTrailingZeros(mask);
  }
}
