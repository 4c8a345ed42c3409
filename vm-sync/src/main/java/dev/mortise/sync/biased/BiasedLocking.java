package dev.mortise.sync.biased;

import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassSpace;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.event.RevocationCause;
import dev.mortise.sync.lightweight.StackLocking;
import dev.mortise.sync.monitor.Monitors;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.strategy.InflatingStrategy;
import dev.mortise.sync.thread.LockRecord;
import dev.mortise.sync.thread.LockThread;

/**
 * A bias in front of stack locking, as in HotSpot 17. The first thread to lock an object writes its
 * index into the mark, and from then on enters by comparing and exits by doing nothing.
 *
 * <p>A bias is <em>valid</em> while its epoch is that of the class's prototype mark. The holder of
 * a valid bias reads the mark with no fence, which is safe because such a mark changes only while
 * the holder is stopped at a poll, and there is none between its read and the linking of its
 * record. Any other biased mark belongs to an object that nobody holds, and one CAS may claim or
 * clear it. A revoked object is never biased again. {@link Revoker} has the rest.
 */
public record BiasedLocking(
    LockParts parts, KlassSpace klasses, StackLocking stackLocking, Revoker revoker)
    implements InflatingStrategy {
  public BiasedLocking(LockParts parts, StackLocking stackLocking) {
    this(parts, parts.klasses().space(), stackLocking, new Revoker(parts, stackLocking));
  }

  @Override
  public Monitors monitors() {
    return stackLocking.monitors();
  }

  @Override
  public boolean supports(MarkFormat format) {
    return stackLocking.supports(format);
  }

  @Override
  public long prototypeMark(Klass klass) {
    return klass instanceof InstanceKlass ? MarkWord.ANONYMOUSLY_BIASED : MarkWord.UNLOCKED;
  }

  @Override
  public boolean isReservedFor(LockThread self, @Oop long obj, int klassId) {
    return isReservedFor(self, obj, klassId, reservation(self, klassId));
  }

  @Override
  public long reservation(LockThread self, int klassId) {
    return klasses.biasPattern(klassId) | self.biasBits();
  }

  @Override
  public boolean isReservedFor(LockThread self, @Oop long obj, int klassId, long reservation) {
    return MarkWord.withoutAge(parts.marks().peek(obj)) == reservation;
  }

  @Override
  public boolean tryEnterUnlinked(LockThread self, @Oop long obj, long record) {
    return tryEnter(self, obj, record);
  }

  @Override
  public boolean tryEnter(LockThread self, @Oop long obj, long record) {
    long mark = parts.marks().peek(obj);
    if (!MarkWord.isBiased(mark)) {
      return stackLocking.tryEnter(self, obj, mark, record);
    }
    long prototype = klasses.prototypeMark(parts.marks().model().klassId(obj));
    long mine = prototype | self.biasBits();
    parts.records().save(record, LockRecord.NOTHING);
    return MarkWord.withoutAge(mark) == mine || tryClaim(obj, mark, prototype, mine);
  }

  private boolean tryClaim(@Oop long obj, long mark, long prototype, long mine) {
    return MarkWord.isBiased(prototype)
        && !Revoker.isValid(parts.marks().format(), mark, prototype)
        && parts.marks().compareAndSet(obj, mark, MarkWord.withAge(mine, MarkWord.age(mark)));
  }

  @Override
  public void enter(LockThread self, Handle obj, long record) {
    if (!tryEnter(self, obj.oop(), record)) {
      revoker.revoke(self, obj, RevocationCause.ENTER);
      stackLocking.enter(self, obj, record);
    }
  }

  @Override
  public boolean tryExit(LockThread self, @Oop long obj, long record, long saved) {
    return stackLocking.tryExit(self, obj, record, saved);
  }

  @Override
  public void exit(LockThread self, @Oop long obj, long record, long saved) {
    stackLocking.exit(self, obj, record, saved);
  }

  @Override
  public long inflateOwned(LockThread self, Handle obj, InflationCause cause) {
    revoker.revoke(self, obj, RevocationCause.WAIT);
    return stackLocking.inflateOwned(self, obj, cause);
  }

  @Override
  public boolean tryNotify(@Oop long obj) {
    return !MarkWord.isBiased(parts.marks().peek(obj)) && stackLocking.tryNotify(obj);
  }

  @Override
  public void notify(LockThread self, Handle obj, boolean all) {
    revoker.revoke(self, obj, RevocationCause.NOTIFY); // needless, but HotSpot does
    stackLocking.notify(self, obj, all);
  }

  @Override
  public int hashLocked(LockThread self, Handle obj, long mark) {
    if (!MarkWord.isBiased(mark)) {
      return stackLocking.hashLocked(self, obj, mark);
    }
    revoker.revoke(self, obj, RevocationCause.HASH);
    return 0;
  }

  @Override
  public long displacedMarkAddress(long mark) {
    return stackLocking.displacedMarkAddress(mark);
  }
}
