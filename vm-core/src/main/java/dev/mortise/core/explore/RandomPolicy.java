package dev.mortise.core.explore;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Decides by a seed: a random walk for an odd one, and PCT (Burckhardt and others, ASPLOS 2010) for
 * an even one. PCT runs the thread of highest priority and demotes the running thread at a few
 * random steps. That is unfair, so a run that outlasts its estimate goes on as a random walk.
 */
final class RandomPolicy implements Policy {
  private static final int MOST_DEMOTIONS = 3;
  private static final int STEPS_OF_GRACE = 2000;

  // One schedule in so many has such a collection, or such revocations.
  private static final int YOUNG_COLLECTION_ODDS = 16;
  private static final int FULL_COLLECTION_ODDS = 256;
  private static final int REVOCATION_ODDS = 4;

  /** Of so many seeds the last two, one of each kind, have spurious wake-ups. */
  private static final int SPURIOUS_PERIOD = 16;

  /** Without a limit, a thread that nobody wakes would never be seen to be stuck. */
  private static final int MOST_SPURIOUS = 3;

  private final SplittableRandom random;
  private final Map<Strand, Long> priorities = new HashMap<>();
  private final Set<Long> demotions = new HashSet<>();
  private final long walkFrom;
  private final int switchOdds;
  private final long youngCollection;
  private final long fullCollection;
  private final boolean revokes;
  private int spuriousLeft;
  private long step;
  private long lowestPriority;

  /**
   * @param expectedSteps the length of the usual schedule
   */
  RandomPolicy(long seed, long expectedSteps, boolean spuriousWakeUps) {
    random = new SplittableRandom(seed);
    long length = expectedSteps + expectedSteps / 4 + 1;
    for (int left = random.nextInt(MOST_DEMOTIONS + 1); left > 0; left--) {
      demotions.add(1 + random.nextLong(length));
    }
    walkFrom = seed % 2 == 0 ? 2 * length + STEPS_OF_GRACE : 0;
    switchOdds = 1 << random.nextInt(5);
    youngCollection = sometimes(YOUNG_COLLECTION_ODDS, length);
    fullCollection = sometimes(FULL_COLLECTION_ODDS, length);
    revokes = random.nextInt(REVOCATION_ODDS) == 0;
    spuriousLeft =
        spuriousWakeUps && Math.floorMod(seed, SPURIOUS_PERIOD) >= SPURIOUS_PERIOD - 2
            ? MOST_SPURIOUS
            : 0;
  }

  private long sometimes(int odds, long length) {
    return random.nextInt(odds) == 0 ? 1 + random.nextLong(length) : -1;
  }

  @Override
  public Strand choose(
      Schedule.Action action, Strand deciding, List<Strand> candidates, Strand usual) {
    if (action == Schedule.Action.WAKE || step >= walkFrom) {
      boolean stays = usual.equals(deciding) && random.nextInt(switchOdds) != 0;
      return stays ? usual : candidates.get(random.nextInt(candidates.size()));
    }
    Strand best = usual;
    for (Strand candidate : candidates) {
      if (priorityOf(candidate) > priorityOf(best)) {
        best = candidate;
      }
    }
    return best;
  }

  private long priorityOf(Strand strand) {
    return priorities.computeIfAbsent(strand, _ -> random.nextLong(Long.MAX_VALUE));
  }

  @Override
  public Schedule.@Nullable Action disturbance(Strand deciding, boolean locking) {
    step++;
    if (demotions.contains(step)) {
      yielded(deciding);
    }
    if (step == fullCollection) {
      return Schedule.Action.COLLECT_ALL;
    }
    if (step == youngCollection) {
      return Schedule.Action.COLLECT_YOUNG;
    }
    return locking && revokes && random.nextInt(REVOCATION_ODDS) == 0
        ? Schedule.Action.REVOKE
        : null;
  }

  @Override
  public boolean wakesSpuriously(Strand waiting) {
    boolean wakes = spuriousLeft > 0 && random.nextInt(MOST_SPURIOUS) == 0;
    spuriousLeft -= wakes ? 1 : 0;
    return wakes;
  }

  @Override
  public void yielded(Strand strand) {
    priorities.put(strand, --lowestPriority);
  }
}
