package dev.mortise.sync.adaptive;

import dev.mortise.sync.strategy.MarkText;

/**
 * The adaptive strategy's use of the bits that the classic 64-bit mark leaves free. Hash and age
 * stay where they are in every state but the inflated one.
 *
 * <pre>
 *   63     44 43    39 38    8  7  6   3  2 1 0
 *   [ token ] [streak] [ hash ] - [ age ] 1 0 1   biased to the token's thread (0: to nobody yet)
 *                                         0 0 1   shared and free; the token locked it last
 *                                         0 0 0   shared and held by the token's thread
 * </pre>
 *
 * The streak counts how often in a row that token has locked a shared object.
 */
final class AdaptiveMark {
  static final int TOKENS = 1 << 20;
  static final long BIASED = 0b101;
  static final long FREE = 0b001;
  static final long HELD = 0b000;

  private static final int TOKEN_SHIFT = 44;
  private static final int STREAK_SHIFT = 39;
  private static final long FULL_STREAK = 31;
  private static final long STREAK_STEP = 1L << STREAK_SHIFT;

  static final long STATE_BITS = 0b111;
  static final long TOKEN_BITS = -1L << TOKEN_SHIFT;
  static final long STREAK_BITS = FULL_STREAK << STREAK_SHIFT;

  /** A mark with only these bits is a <em>stamp</em>: a state and a token. */
  static final long STAMP_BITS = TOKEN_BITS | STATE_BITS;

  private AdaptiveMark() {}

  static int token(long mark) {
    return (int) (mark >>> TOKEN_SHIFT);
  }

  static long stamp(int token, long state) {
    return (long) token << TOKEN_SHIFT | state;
  }

  /** The mark with its hash and age, the given stamp and no streak. */
  static long restamp(long mark, long stamp) {
    return (mark & ~(STAMP_BITS | STREAK_BITS)) | stamp;
  }

  /** Whether the stamp's token has locked the object as often in a row as the mark can count. */
  static boolean hasFullStreak(long mark, long stamp) {
    return streakIfMine(mark, stamp) == FULL_STREAK;
  }

  /** What a free mark without a full streak becomes when the thread with that stamp takes it. */
  static long afterSharedEnter(long mark, long biasedToMe) {
    long again = mark + (STREAK_STEP - FREE);
    long afterAnother = (mark & ~(TOKEN_BITS | STREAK_BITS)) + (biasedToMe - BIASED - FREE);
    return streakIfMine(mark, biasedToMe) < FULL_STREAK ? again : afterAnother;
  }

  /** The streak if the mark has the stamp's token, and otherwise more than any streak. */
  private static long streakIfMine(long mark, long stamp) {
    return (mark ^ stamp) >>> STREAK_SHIFT;
  }

  /** The mark that a monitor keeps, and gives back when it is deflated. */
  static long displaced(long mark) {
    return restamp(mark, FREE);
  }

  static boolean is(long mark, long state) {
    return (mark & STATE_BITS) == state;
  }

  static String describe(long mark) {
    String rest = " (" + MarkText.hashAndAge(mark) + ")";
    if (is(mark, BIASED)) {
      return (token(mark) == 0 ? "biasable" : "biased to token " + token(mark)) + rest;
    }
    if (is(mark, HELD)) {
      return "thin, held by token " + token(mark) + rest;
    }
    return MarkText.describe(mark);
  }
}
