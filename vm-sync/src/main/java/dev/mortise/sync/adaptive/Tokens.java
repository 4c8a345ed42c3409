package dev.mortise.sync.adaptive;

import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.LockThreads;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Issues the tokens by which marks name threads. A token that no thread has is <em>void</em>: every
 * object biased to it is unheld and free to claim. Tokens are reused in a ring, and the next user
 * simply inherits those biases. What must not happen is a claim that lands after the reuse, so a
 * claimant first names the token in its {@link Habits#voidToken}, which keeps it from being issued.
 *
 * <p>Nothing here polls.
 */
final class Tokens {
  private final LockThreads threads;
  private final Map<Integer, LockThread> holders = new HashMap<>();

  /** For each token, how many threads name it as void. */
  private final Map<Integer, Integer> keptVoid = new HashMap<>();

  private int last;
  private int purgeAt = 64;

  Tokens(LockThreads threads) {
    this.threads = threads;
  }

  /** A token that names this thread from now on, beside any that it already has. */
  synchronized int issue(LockThread thread) {
    if (holders.size() >= purgeAt) {
      for (Map.Entry<Integer, LockThread> entry : new HashMap<>(holders).entrySet()) {
        if (hasEnded(entry.getValue())) {
          forget(entry.getKey(), entry.getValue());
        }
      }
      purgeAt = Math.max(purgeAt, 2 * holders.size());
    }
    if (holders.size() + keptVoid.size() >= AdaptiveMark.TOKENS - 1) {
      throw new OutOfMemoryError("too many threads for adaptive locking: " + holders.size());
    }
    do {
      last = last % (AdaptiveMark.TOKENS - 1) + 1;
    } while (holders.containsKey(last) || keptVoid.containsKey(last));
    holders.put(last, thread);
    return last;
  }

  /** Makes a token void. No object that bears it may be held. */
  synchronized void retire(int token) {
    holders.remove(token);
  }

  /** Makes void the token of a thread that will never lock again. */
  synchronized void forget(int token, LockThread ended) {
    if (holders.remove(token, ended)) {
      nameVoid(AdaptiveLocking.habitsOf(ended), 0);
    }
  }

  /** The token's thread; or null, and then the token is the asker's {@link Habits#voidToken}. */
  synchronized @Nullable LockThread holderOrVoid(int token, Habits asker) {
    LockThread holder = holders.get(token);
    if (holder == null) {
      nameVoid(asker, token);
    }
    return holder;
  }

  private void nameVoid(Habits habits, int token) {
    keptVoid.computeIfPresent(habits.voidToken, (_, count) -> count == 1 ? null : count - 1);
    habits.voidToken = token;
    if (token != 0) {
      keptVoid.merge(token, 1, Integer::sum);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean hasEnded(LockThread thread) {
    return threads.get(thread.index()) != thread;
  }
}
