package dev.mortise.sync.thread;

import dev.mortise.heap.memory.IdTable;
import dev.mortise.heap.oop.MarkFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The threads that can lock, by index. */
public final class LockThreads {
  /**
   * How many indexes rest before the oldest is used again. Reusing one at once would be safe, but a
   * new thread would then inherit the biases of the last one, which hides revocations from a user.
   */
  private static final int RESTING_INDEXES = 256;

  private static final int GOLDEN_RATIO = 0x9E3779B9;

  private final IdTable<LockThread> table = new IdTable<>();
  private final Set<LockThread> live = new LinkedHashSet<>();
  private final Deque<LockThread> resting = new ArrayDeque<>();
  private final MarkFormat format;
  private int everAdded;

  public LockThreads(MarkFormat format) {
    this.format = format;
  }

  /** Gives the thread its index. */
  public synchronized void add(LockThread thread) {
    everAdded++;
    thread.register(table.add(thread), format, everAdded * GOLDEN_RATIO);
    live.add(thread);
  }

  /** Takes the index back from a thread that holds no lock and will take no more. */
  public synchronized void remove(LockThread thread) {
    if (!live.remove(thread)) {
      throw new IllegalArgumentException("thread " + thread.index() + " is not registered");
    }
    thread.removed = true;
    resting.add(thread);
    if (resting.size() > RESTING_INDEXES) {
      table.remove(resting.remove().index());
    }
  }

  /** The thread that has this index now, if any. Takes no lock. */
  public @Nullable LockThread get(int index) {
    LockThread thread = table.get(index);
    return thread == null || thread.removed ? null : thread;
  }

  /** The thread with this index, for callers that know that it cannot have ended. */
  public LockThread getLive(int index) {
    return Objects.requireNonNull(table.get(index));
  }

  public synchronized List<LockThread> all() {
    return new ArrayList<>(live);
  }

  /**
   * Runs the action if the index belongs to {@code expected} (or to nobody, if that is null), and
   * keeps it so meanwhile. The action must not poll.
   *
   * @return whether the action ran
   */
  @SuppressWarnings("ReferenceEquality")
  public synchronized boolean whileAssigned(
      int index, @Nullable LockThread expected, Runnable action) {
    if (get(index) != expected) {
      return false;
    }
    action.run();
    return true;
  }
}
