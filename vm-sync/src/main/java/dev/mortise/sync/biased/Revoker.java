package dev.mortise.sync.biased;

import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.event.RevocationCause;
import dev.mortise.sync.event.RevocationScope;
import dev.mortise.sync.lightweight.StackLocking;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.thread.LockRecord;
import dev.mortise.sync.thread.LockRecords;
import dev.mortise.sync.thread.LockThread;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes biases away. Only the holder's lock records tell whether a biased object is held, so a
 * valid bias is revoked by the holder itself, in a handshake with it, or with the world stopped. A
 * held object becomes a stack lock on its oldest record, and any other becomes unlocked.
 *
 * <p>A holder that has ended cannot be stopped, but a new thread may get its index and with it its
 * biases. So the mark is changed while {@code LockThreads} keeps that index as it is.
 */
public final class Revoker {
  private static final long RETRY_NANOS = 50_000;

  private final LockParts parts;
  private final StackLocking stackLocking;
  private final MarkFormat format;
  private final Map<Klass, RevocationPolicy> policies = new WeakHashMap<>();

  Revoker(LockParts parts, StackLocking stackLocking) {
    this.parts = parts;
    this.stackLocking = stackLocking;
    format = parts.marks().format();
  }

  /** Whether a biased mark names a thread that may be relying on it. */
  static boolean isValid(MarkFormat format, long mark, long prototype) {
    return format.biasedThread(mark) != 0
        && MarkWord.isBiased(prototype)
        && format.epoch(mark) == format.epoch(prototype);
  }

  /** Returns once the object is not biased. */
  void revoke(LockThread self, Handle obj, RevocationCause cause) {
    boolean counted = false;
    for (long mark = markOf(obj); MarkWord.isBiased(mark); mark = markOf(obj)) {
      Klass klass = parts.klasses().of(obj.oop());
      if (!isValid(format, mark, klass.prototypeMark())) {
        parts.marks().compareAndSet(obj.oop(), mark, MarkWord.unbiased(mark));
        continue;
      }
      RevocationScope scope = RevocationScope.OBJECT;
      if (!counted) {
        counted = true;
        scope = count(klass);
        parts.events().revoked(self, obj.oop(), cause, scope);
      }
      if (scope == RevocationScope.OBJECT) {
        revokeOne(self, obj, format.biasedThread(mark));
      } else {
        boolean forGood = scope == RevocationScope.BULK_REVOKE;
        parts.safepoints().stopTheWorld(self, () -> revokeInBulk(self, klass, obj.oop(), forGood));
      }
    }
  }

  private synchronized RevocationScope count(Klass klass) {
    return policies
        .computeIfAbsent(klass, _ -> new RevocationPolicy())
        .count(parts.parking().nanoTime());
  }

  private void revokeOne(LockThread self, Handle obj, int index) {
    if (index == self.index()) {
      unbias(self, obj.oop(), index, self);
      return;
    }
    LockThread holder = parts.threads().get(index);
    Runnable step =
        () ->
            parts
                .threads()
                .whileAssigned(index, holder, () -> unbias(self, obj.oop(), index, holder));
    if (holder == null) {
      step.run();
    } else if (!parts.safepoints().handshake(self, holder, step)) {
      parts.parking().park(self, RETRY_NANOS); // the holder is just starting or ending
    }
  }

  /** Ends the bias if it is still to this index, whose thread is stopped or gone. */
  private void unbias(LockThread self, @Oop long obj, int index, @Nullable LockThread holder) {
    long mark = parts.marks().get(obj);
    if (!MarkWord.isBiased(mark) || format.biasedThread(mark) != index) {
      return;
    }
    long record = holder == null ? 0 : parts.records().oldest(holder, obj);
    if (record == 0) {
      // A CAS, because the epoch may have passed meanwhile, and then anyone may claim the object.
      parts.marks().compareAndSet(obj, mark, MarkWord.unbiased(mark));
    } else if (stackLocking.reaches(record)) {
      parts.records().save(record, MarkWord.unbiased(mark));
      parts.marks().setRelease(obj, stackLocking.markOf(record));
    } else {
      parts.records().save(record, LockRecord.MONITOR);
      stackLocking
          .monitors()
          .inflateHeld(self, obj, mark, MarkWord.unbiased(mark), InflationCause.ENTER);
    }
  }

  /** World stopped. Unheld instances are not visited: the new prototype makes their biases void. */
  private void revokeInBulk(LockThread self, Klass klass, @Oop long trigger, boolean forGood) {
    long prototype = klass.prototypeMark();
    if (!MarkWord.isBiased(prototype)) {
      return;
    }
    int epoch = format.epoch(prototype) + 1;
    klass.setPrototypeMark(forGood ? MarkWord.UNLOCKED : format.withEpoch(prototype, epoch));
    LockRecords records = parts.records();
    for (LockThread thread : parts.threads().all()) {
      for (long record = thread.topRecord; record != 0; record = records.previous(record)) {
        long held = records.object(record);
        long mark = parts.marks().get(held);
        if (!MarkWord.isBiased(mark) || parts.marks().model().klassId(held) != klass.id()) {
          continue;
        }
        if (forGood || held == trigger) {
          unbias(self, held, thread.index(), thread);
        } else {
          parts.marks().setRelease(held, format.withEpoch(mark, epoch));
        }
      }
    }
  }

  private long markOf(Handle obj) {
    return parts.marks().get(obj.oop());
  }
}
