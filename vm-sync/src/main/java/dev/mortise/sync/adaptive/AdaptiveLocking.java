package dev.mortise.sync.adaptive;

import static dev.mortise.sync.adaptive.AdaptiveMark.BIASED;
import static dev.mortise.sync.adaptive.AdaptiveMark.FREE;
import static dev.mortise.sync.adaptive.AdaptiveMark.HELD;
import static dev.mortise.sync.adaptive.AdaptiveMark.STAMP_BITS;
import static dev.mortise.sync.adaptive.AdaptiveMark.STATE_BITS;
import static dev.mortise.sync.adaptive.AdaptiveMark.STREAK_BITS;
import static dev.mortise.sync.adaptive.AdaptiveMark.TOKEN_BITS;

import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassSpace;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.monitor.Monitors;
import dev.mortise.sync.monitor.Mutex;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.strategy.InflatingStrategy;
import dev.mortise.sync.strategy.MarkField;
import dev.mortise.sync.thread.LockRecord;
import dev.mortise.sync.thread.LockThread;
import java.util.List;
import java.util.Objects;

/**
 * Gives each object the cheapest of three locks that its use allows (the bits are in {@link
 * AdaptiveMark}): biased, with no atomic; shared, with one CAS in and a plain store out; or
 * inflated. {@link LockThread#strategyWord} is the stamp of a mark that is biased to the thread.
 *
 * <p>Two rules make the cheap paths safe. Both rest on there being no poll inside a fast path, so
 * that a handshake finds a thread wholly before or wholly after it.
 *
 * <ol>
 *   <li>A <b>biased</b> mark keeps its stamp until its token's thread is stopped, or the token is
 *       void. The owner never writes such a mark, so anyone may add a hash to it by CAS.
 *   <li>A <b>held</b> mark is written only by its holder, or while the holder is stopped. That is
 *       why exit needs no atomic: a contender that wants a monitor pays for a handshake instead.
 * </ol>
 *
 * {@link Interventions} has everything that stops another thread. Nothing stops the world.
 */
public record AdaptiveLocking(
    LockParts parts, KlassSpace klasses, Monitors monitors, Interventions interventions)
    implements InflatingStrategy {
  /**
   * A contender looks at a held mark after 4, 8, ... 128 spin steps before it asks for a monitor.
   */
  private static final int FIRST_GAP = 4;

  private static final int LAST_GAP = 128;

  public AdaptiveLocking(LockParts parts, Mutex mutex) {
    this(parts, Monitors.create(parts, mutex));
  }

  private AdaptiveLocking(LockParts parts, Monitors monitors) {
    this(parts, parts.klasses().space(), monitors, new Interventions(parts, monitors));
  }

  static Habits habitsOf(LockThread thread) {
    return (Habits) Objects.requireNonNull(thread.strategyState);
  }

  @Override
  public long prototypeMark(Klass klass) {
    return BIASED;
  }

  @Override
  public boolean isReservedFor(LockThread self, @Oop long obj, int klassId) {
    return (parts.marks().peek(obj) & STAMP_BITS) == self.strategyWord;
  }

  @Override
  public boolean tryEnter(LockThread self, @Oop long obj, long record) {
    // A thread with no token yet has the stamp 0, "held by nobody", which no mark bears.
    if ((parts.marks().peek(obj) & STAMP_BITS) == self.strategyWord) {
      parts.records().save(record, LockRecord.NOTHING);
      return true;
    }
    return tryEnterUnlinked(self, obj, record);
  }

  /** Leaves the thread's own bias to {@link #isReservedFor}. */
  @Override
  public boolean tryEnterUnlinked(LockThread self, @Oop long obj, long record) {
    long mark = parts.marks().peek(obj);
    long biasedToMe = self.strategyWord;
    if (biasedToMe == 0) {
      return false;
    } else if (MarkWord.isInflated(mark)) {
      return monitors.tryEnter(self, obj, mark, record);
    } else if (!AdaptiveMark.is(mark, FREE) || AdaptiveMark.hasFullStreak(mark, biasedToMe)) {
      return tryTake(self, obj, mark, record);
    }
    long held = AdaptiveMark.afterSharedEnter(mark, biasedToMe);
    parts.records().save(record, held);
    return parts.marks().compareAndSet(obj, mark, held);
  }

  /** A re-entry, or an enter that may end in a bias. */
  private boolean tryTake(LockThread self, @Oop long obj, long mark, long record) {
    long heldByMe = self.strategyWord & TOKEN_BITS;
    long taken;
    if (AdaptiveMark.is(mark, FREE)) {
      taken =
          habitsOf(self).mayTakeBias()
              ? AdaptiveMark.restamp(mark, self.strategyWord)
              : mark & ~STATE_BITS;
    } else if (AdaptiveMark.is(mark, HELD)) {
      parts.records().save(record, LockRecord.NOTHING);
      return (mark & TOKEN_BITS) == heldByMe;
    } else if ((mark & TOKEN_BITS) == 0 || AdaptiveMark.token(mark) == habitsOf(self).voidToken) {
      taken =
          AdaptiveMark.restamp(mark, deservesBias(self, obj, mark) ? self.strategyWord : heldByMe);
    } else {
      return false;
    }
    parts.records().save(record, AdaptiveMark.is(taken, HELD) ? taken : LockRecord.NOTHING);
    return parts.marks().compareAndSet(obj, mark, taken);
  }

  /** An unclaimed or void bias is handed on, unless the class has proved to be shared. */
  private boolean deservesBias(LockThread self, @Oop long obj, long mark) {
    return klasses.prototypeMark(parts.marks().model().klassId(obj)) == BIASED
        || ((mark & TOKEN_BITS) != 0 && AdaptiveMark.token(mark) == habitsOf(self).formerToken);
  }

  @Override
  public void enter(LockThread self, Handle obj, long record) {
    if (self.strategyWord == 0) {
      interventions.welcome(self);
    }
    int gap = FIRST_GAP;
    boolean wantsMonitor = false;
    for (int round = 0; ; round++) {
      long mark = parts.marks().get(obj.oop());
      if (MarkWord.isInflated(mark)) {
        if (habitsOf(self).collidesOften(obj.oop())) {
          habitsOf(self).postponeDeflation();
        }
        if (monitors.enter(self, obj, mark, record)) {
          return;
        }
        parts.parking().pause(round);
      } else if ((wantsMonitor && AdaptiveMark.is(mark, FREE))
          ? monitors.inflateAndEnter(
              self,
              obj.oop(),
              mark,
              AdaptiveMark.displaced(mark),
              record,
              InflationCause.CONTENTION)
          : tryEnter(self, obj.oop(), record)) {
        if (gap != FIRST_GAP) {
          parts.events().contended(self, obj.oop());
        }
        return;
      } else if (AdaptiveMark.is(mark, BIASED)) {
        wantsMonitor |= round > 0; // or else the next thread to run alone would earn a bias
        interventions.revoke(self, obj, AdaptiveMark.token(mark));
      } else if (gap <= LAST_GAP) {
        wantsMonitor |=
            gap == LAST_GAP || (gap == FIRST_GAP && habitsOf(self).collidesOften(obj.oop()));
        parts.parking().spin(gap);
        gap *= 2;
      } else if (AdaptiveMark.is(mark, HELD)) {
        interventions.inflate(self, obj, AdaptiveMark.token(mark));
      }
    }
  }

  @Override
  public boolean tryExit(LockThread self, @Oop long obj, long record, long saved) {
    long mark = parts.marks().peek(obj);
    if (!MarkWord.isInflated(mark)) {
      parts.marks().setRelease(obj, mark | FREE);
      return true;
    }
    if (habitsOf(self).isDeflationDue()) {
      return false;
    }
    monitors.exit(mark);
    return true;
  }

  /** By rule 2 a held mark is still as it was saved, and reading it just after a CAS is slow. */
  @Override
  public boolean tryExitUnlinked(LockThread self, @Oop long obj, long record, long saved) {
    if (saved == LockRecord.MONITOR) {
      return tryExit(self, obj, record, saved);
    }
    parts.marks().setRelease(obj, saved | FREE);
    return true;
  }

  /**
   * Now and then an exit tries to deflate, so that a lock whose contention is over gets cheap
   * again.
   */
  @Override
  public void exit(LockThread self, @Oop long obj, long record, long saved) {
    if (!tryExit(self, obj, record, saved)) {
      habitsOf(self).postponeDeflation();
      long mark = parts.marks().peek(obj);
      monitors.exit(mark);
      monitors.deflateIfIdle(mark);
    }
  }

  @Override
  public boolean tryNotify(@Oop long obj) {
    return !monitors.hasWaiters(obj, parts.marks().peek(obj));
  }

  @Override
  public long inflateOwned(LockThread self, Handle obj, InflationCause cause) {
    return interventions.inflateHeldBy(self, self, obj.oop(), cause);
  }

  @Override
  public int tryIdentityHash(@Oop long obj) {
    long mark = parts.marks().peek(obj);
    return MarkWord.isInflated(mark) ? monitors.peekHash(obj, mark) : MarkWord.hash(mark);
  }

  @Override
  public int hashLocked(LockThread self, Handle obj, long mark) {
    if (self.strategyWord == 0) {
      interventions.welcome(self);
    }
    int token = AdaptiveMark.token(mark);
    if (MarkWord.hash(mark) != 0
        || AdaptiveMark.is(mark, BIASED)
        || token == AdaptiveMark.token(self.strategyWord)) {
      return hashInPlace(self, obj.oop(), mark);
    }
    interventions.hash(self, obj, token);
    return 0;
  }

  @Override
  public String describe(long mark) {
    return AdaptiveMark.describe(mark);
  }

  @Override
  public List<MarkField> fields(long mark) {
    return MarkWord.isInflated(mark)
        ? MarkField.classic(mark)
        : List.of(
            new MarkField("token", TOKEN_BITS),
            new MarkField("streak", STREAK_BITS),
            MarkField.HASH,
            MarkField.AGE,
            MarkField.BIAS,
            MarkField.TAG);
  }

  @Override
  public void afterCollection(boolean full) {
    interventions.forgiveClasses();
  }
}
