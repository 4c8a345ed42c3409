package dev.mortise.cli.profile;

import dev.mortise.sync.thread.LockThread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's tallies and the locks that it holds. While it runs, only that thread uses it. */
final class ThreadProfile {
  /** A lock that the thread holds. The objects are used again, so an enter allocates nothing. */
  @SuppressWarnings("NullAway.Init")
  static final class Hold {
    long record;
    Tally tally;

    /** The tally's key, or 0 if that tally is not to be used again. */
    long key;

    /** How many holds this one stands for; 0 if it is not timed. */
    int weight;

    long since;
  }

  final LockThread thread;
  final Allowances allowances = new Allowances();

  /** The operation in progress, if it is a slow one, and its site. */
  @Nullable Tally busyAt;

  long busySince;
  long parksBefore;
  boolean contended;
  boolean hashing;

  private @Nullable Tally[] tallies = new Tally[8];
  private int tallyCount;
  private Hold[] holds = new Hold[0];
  private int depth;

  ThreadProfile(LockThread thread) {
    this.thread = thread;
  }

  @Nullable Tally find(long key) {
    @Nullable Tally[] table = tallies;
    for (int slot = firstSlot(key); ; slot++) {
      Tally tally = table[slot & (table.length - 1)];
      if (tally == null || tally.key == key) {
        return tally;
      }
    }
  }

  void add(Tally tally) {
    if (++tallyCount * 2 > tallies.length) {
      List<Tally> known = tallies();
      tallies = new Tally[tallies.length * 2];
      known.forEach(this::place);
    }
    place(tally);
  }

  private void place(Tally tally) {
    int slot = firstSlot(tally.key);
    while (tallies[slot & (tallies.length - 1)] != null) {
      slot++;
    }
    tallies[slot & (tallies.length - 1)] = tally;
  }

  private static int firstSlot(long key) {
    return (int) (key + 5 * (key >>> Tally.SITE_SHIFT));
  }

  /** A hold in progress still ends at its tally, but no new one begins there. */
  void forgetTallies() {
    Arrays.fill(tallies, null);
    tallyCount = 0;
    for (Hold hold : holds) {
      hold.key = 0;
    }
  }

  List<Tally> tallies() {
    List<Tally> all = new ArrayList<>();
    for (Tally tally : tallies) {
      if (tally != null) {
        all.add(tally);
      }
    }
    return all;
  }

  /**
   * Begins a hold. Its tally is still that of the last hold at this depth, which is often right.
   */
  Hold push(long record) {
    if (depth == holds.length) {
      grow();
    }
    Hold hold = holds[depth++];
    hold.record = record;
    return hold;
  }

  private void grow() {
    holds = Arrays.copyOf(holds, Math.max(4, 2 * depth));
    for (int i = depth; i < holds.length; i++) {
      holds[i] = new Hold();
    }
  }

  /** Ends a hold; null if it began before the profile did. */
  @Nullable Hold pop(long record) {
    return depth > 0 && holds[depth - 1].record == record ? holds[--depth] : popOutOfOrder(record);
  }

  private @Nullable Hold popOutOfOrder(long record) {
    Hold hold = holdOf(record);
    if (hold != null) {
      List<Hold> held = Arrays.asList(holds).subList(0, depth--);
      Collections.rotate(held.subList(held.indexOf(hold), held.size()), -1);
    }
    return hold;
  }

  @Nullable Hold holdOf(long record) {
    for (int i = depth - 1; i >= 0; i--) {
      if (holds[i].record == record) {
        return holds[i];
      }
    }
    return null;
  }
}
