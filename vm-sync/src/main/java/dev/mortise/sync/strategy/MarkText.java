package dev.mortise.sync.strategy;

import dev.mortise.heap.oop.MarkWord;

/** Puts the classic mark word into words. */
public final class MarkText {
  private MarkText() {}

  public static String describe(long mark) {
    if (MarkWord.isUnlocked(mark)) {
      return "unlocked (" + hashAndAge(mark) + ")";
    }
    if (MarkWord.isBiased(mark)) {
      int thread = MarkWord.biasedThread(mark);
      String state = thread == 0 ? "biasable" : "biased to thread " + thread;
      return state + " (epoch " + MarkWord.epoch(mark) + ", age " + MarkWord.age(mark) + ")";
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
    int hash = MarkWord.hash(mark);
    return (hash == 0 ? "no hash" : "hash 0x" + Integer.toHexString(hash))
        + ", age "
        + MarkWord.age(mark);
  }
}
