package dev.mortise.sync.strategy;

import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.MarkWord;

/** Puts a mark word into words. A method that takes no format reads the classic 64-bit one. */
public final class MarkText {
  private MarkText() {}

  public static String describe(long mark) {
    return describe(MarkFormat.CLASSIC64, mark);
  }

  public static String describe(MarkFormat format, long mark) {
    if (MarkWord.isUnlocked(mark)) {
      return "unlocked (" + hashAndAge(format, mark) + ")";
    }
    if (format.holdsKlass() && !MarkWord.isForwarded(mark)) {
      return MarkWord.isInflated(mark)
          ? "monitor in the table (" + hashAndAge(format, mark) + ")"
          : "not a state of this header";
    }
    if (MarkWord.isBiased(mark)) {
      int thread = format.biasedThread(mark);
      String state = thread == 0 ? "biasable" : "biased to thread " + thread;
      return state + " (epoch " + format.epoch(mark) + ", age " + MarkWord.age(mark) + ")";
    }
    if (MarkWord.isStackLocked(mark)) {
      return "thin (lock record at offset 0x" + Long.toHexString(MarkWord.recordOffset(mark)) + ")";
    }
    if (MarkWord.isInflated(mark)) {
      return "monitor " + MarkWord.monitorIndex(mark);
    }
    return mark == MarkWord.INFLATING ? "inflating" : "forwarded";
  }

  /** For any mark that has both in the places of an unlocked one. */
  public static String hashAndAge(long mark) {
    return hashAndAge(MarkFormat.CLASSIC64, mark);
  }

  public static String hashAndAge(MarkFormat format, long mark) {
    int hash = format.hash(mark);
    return (hash == 0 ? "no hash" : "hash 0x" + Integer.toHexString(hash))
        + ", age "
        + MarkWord.age(mark);
  }
}
