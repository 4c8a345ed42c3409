package dev.mortise.sync.adaptive;

import static dev.mortise.sync.adaptive.AdaptiveMark.BIASED;
import static dev.mortise.sync.adaptive.AdaptiveMark.HELD;
import static dev.mortise.sync.adaptive.AdaptiveMark.STAMP_BITS;
import static dev.mortise.sync.adaptive.AdaptiveMark.STATE_BITS;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.event.RevocationCause;
import dev.mortise.sync.event.RevocationScope;
import dev.mortise.sync.monitor.Monitors;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.thread.LockRecords;
import dev.mortise.sync.thread.LockThread;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * The steps of {@link AdaptiveLocking} that need the thread named in a mark to stand still. Each is
 * one handshake and one attempt: it does nothing if the mark has moved on, and the caller reads the
 * mark again.
 *
 * <p>A revocation retires the holder's <em>token</em>, not one bias. The holder gets a new token,
 * the objects that it holds are restamped, and all its other biases become void at once. So a batch
 * of any size changes hands for one handshake and then one CAS an object.
 */
public final class Interventions {
  /** The saved word of the record whose exit must release a shared lock. */
  static final long RELEASE = 1;

  private static final long NAP_NANOS = 50_000;

  private final LockParts parts;
  private final Monitors monitors;
  private final Tokens tokens;
  private final ClassPolicy classes = new ClassPolicy();

  Interventions(LockParts parts, Monitors monitors) {
    this.parts = parts;
    this.monitors = monitors;
    this.tokens = new Tokens(parts.threads());
  }

  /** Gives a thread its first token. */
  void welcome(LockThread self) {
    self.strategyState = new Habits();
    self.strategyWord = AdaptiveMark.stamp(tokens.issue(self), BIASED);
  }

  /** Clears the way to an object that is biased to the token. */
  void revoke(LockThread self, Handle obj, int token) {
    whileStopped(
        self,
        token,
        holder -> {
          if ((markOf(obj) & STAMP_BITS) != holder.strategyWord) {
            return;
          }
          parts.events().revoked(self, obj.oop(), RevocationCause.ENTER, RevocationScope.THREAD);
          classes.revoked(parts.klasses().of(obj.oop()), parts.parking().nanoTime());
          if (parts.records().holds(holder, obj.oop())) {
            inflateHeldBy(self, holder, obj.oop(), InflationCause.CONTENTION);
          } else {
            restamp(obj.oop(), AdaptiveMark.FREE);
          }
          replaceToken(holder, token);
        });
  }

  /** Gives a monitor to a shared object that the token's thread holds. */
  void inflate(LockThread self, Handle obj, int token) {
    whileStopped(
        self,
        token,
        holder -> {
          if ((markOf(obj) & STAMP_BITS) == AdaptiveMark.stamp(token, HELD)) {
            inflateHeldBy(self, holder, obj.oop(), InflationCause.CONTENTION);
          }
        });
  }

  /** Gives a hash to a shared object that the token's thread holds. */
  void hash(LockThread self, Handle obj, int token) {
    int hash = self.nextHash();
    whileStopped(
        self,
        token,
        _ -> {
          long mark = markOf(obj);
          if ((mark & STAMP_BITS) == AdaptiveMark.stamp(token, HELD) && MarkWord.hash(mark) == 0) {
            parts.marks().setRelease(obj.oop(), MarkWord.withHash(mark, hash));
          }
        });
  }

  /** Inflates an object whose holder is the caller or is stopped, and returns its mark. */
  long inflateHeldBy(LockThread self, LockThread holder, @Oop long obj, InflationCause cause) {
    long mark = parts.marks().get(obj);
    if (AdaptiveMark.is(mark, BIASED)) {
      parts.records().save(parts.records().oldest(holder, obj), RELEASE);
    }
    while (!MarkWord.isInflated(mark)) {
      monitors.inflateHeld(self, obj, mark, AdaptiveMark.displaced(mark), cause);
      mark = parts.marks().get(obj);
    }
    return mark;
  }

  void forgiveClasses() {
    classes.forgive(parts.parking().nanoTime());
  }

  /** Runs the step with the token's thread stopped, if the token is another thread's throughout. */
  private void whileStopped(LockThread self, int token, Consumer<LockThread> step) {
    if (token == 0 || token == AdaptiveMark.token(self.strategyWord)) {
      return;
    }
    LockThread holder = tokens.holderOrVoid(token, AdaptiveLocking.habitsOf(self));
    if (holder == null) {
      return;
    }
    Runnable checked =
        () -> {
          if (AdaptiveMark.token(holder.strategyWord) == token) {
            step.accept(holder);
          }
        };
    AtomicBoolean requested = AdaptiveLocking.habitsOf(holder).handshakeRequested;
    if (parts.safepoints().isInOperation()) {
      handshake(self, holder, token, checked); // another's request would be waiting for this one
    } else if (requested.compareAndSet(false, true)) {
      try {
        handshake(self, holder, token, checked);
      } finally {
        requested.set(false);
      }
    } else {
      // That handshake will most likely serve this thread too. A queue for more would be a convoy.
      parts.parking().park(self, NAP_NANOS);
    }
  }

  private void handshake(LockThread self, LockThread holder, int token, Runnable step) {
    if (!parts.safepoints().handshake(self, holder, step)) {
      tokens.forget(token, holder);
    }
  }

  /** The old token becomes void only after every held object has been restamped. */
  private void replaceToken(LockThread holder, int old) {
    int fresh = tokens.issue(holder);
    LockRecords records = parts.records();
    for (long record = holder.topRecord; record != 0; record = records.previous(record)) {
      long mark = parts.marks().get(records.object(record));
      if (!MarkWord.isInflated(mark)) {
        restamp(records.object(record), AdaptiveMark.stamp(fresh, mark & STATE_BITS));
      }
    }
    holder.strategyWord = AdaptiveMark.stamp(fresh, BIASED);
    AdaptiveLocking.habitsOf(holder).lostBias(old);
    tokens.retire(old);
  }

  /** For a mark that nothing but a new hash can change under the caller. */
  private void restamp(@Oop long obj, long stamp) {
    long mark;
    do {
      mark = parts.marks().get(obj);
    } while (!parts.marks().compareAndSet(obj, mark, AdaptiveMark.restamp(mark, stamp)));
  }

  private long markOf(Handle obj) {
    return parts.marks().get(obj.oop());
  }
}
