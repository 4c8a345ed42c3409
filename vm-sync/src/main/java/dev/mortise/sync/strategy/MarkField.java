package dev.mortise.sync.strategy;

import dev.mortise.heap.oop.MarkWord;
import java.util.List;

/** A run of bits in a mark word, as a person would name it. */
public record MarkField(String name, long mask) {
  public static final MarkField TAG = new MarkField("tag", MarkWord.TAG_MASK);
  public static final MarkField BIAS =
      new MarkField("biased", MarkWord.ANONYMOUSLY_BIASED ^ MarkWord.UNLOCKED);
  public static final MarkField AGE = new MarkField("age", MarkWord.withAge(0, MarkWord.MAX_AGE));
  public static final MarkField HASH =
      new MarkField("hash", MarkWord.withHash(0, MarkWord.MAX_HASH));

  /** The fields of a classic mark in the state that it is in, highest first. */
  public static List<MarkField> classic(long mark) {
    if (MarkWord.isUnlocked(mark)) {
      return List.of(HASH, AGE, BIAS, TAG);
    }
    if (MarkWord.isBiased(mark)) {
      return List.of(
          new MarkField("thread", MarkWord.threadBits(-1)),
          new MarkField("epoch", MarkWord.withEpoch(0, MarkWord.EPOCHS - 1)),
          AGE,
          BIAS,
          TAG);
    }
    String target =
        MarkWord.isInflated(mark)
            ? "monitor"
            : MarkWord.isForwarded(mark) ? "new address / 4" : "record offset / 4";
    return List.of(new MarkField(target, ~MarkWord.TAG_MASK), TAG);
  }

  public long valueIn(long mark) {
    return (mark & mask) >>> Long.numberOfTrailingZeros(mask);
  }
}
