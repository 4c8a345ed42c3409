package dev.mortise.sync.heavyweight;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.monitor.Monitors;
import dev.mortise.sync.monitor.Mutex;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.strategy.InflatingStrategy;
import dev.mortise.sync.thread.LockThread;

/**
 * Every enter goes through a monitor, as with HotSpot's {@code -XX:LockingMode=0}. A mark is either
 * unlocked or inflated; the mutex decides everything else.
 */
public record MonitorLocking(LockParts parts, Monitors monitors) implements InflatingStrategy {
  public MonitorLocking(LockParts parts, Mutex mutex) {
    this(parts, Monitors.create(parts, mutex));
  }

  @Override
  public boolean tryEnterUnlinked(LockThread self, @Oop long obj, long record) {
    return tryEnter(self, obj, record);
  }

  @Override
  public boolean tryEnter(LockThread self, @Oop long obj, long record) {
    long mark = parts.marks().peek(obj);
    return MarkWord.isInflated(mark) && monitors.tryEnter(self, obj, mark, record);
  }

  @Override
  public void enter(LockThread self, Handle obj, long record) {
    for (int round = 0; ; round++) {
      long mark = parts.marks().get(obj.oop());
      boolean entered =
          MarkWord.isInflated(mark)
              ? monitors.enter(self, obj, mark, record)
              : monitors.inflateAndEnter(self, obj.oop(), mark, mark, record, InflationCause.ENTER);
      if (entered) {
        return;
      }
      parts.parking().pause(round);
    }
  }

  @Override
  public boolean tryExit(LockThread self, @Oop long obj, long record, long saved) {
    monitors.exit(obj, parts.marks().peek(obj));
    return true;
  }

  @Override
  public void exit(LockThread self, @Oop long obj, long record, long saved) {
    tryExit(self, obj, record, saved);
  }

  @Override
  public boolean tryNotify(@Oop long obj) {
    return !monitors.hasWaiters(obj, parts.marks().peek(obj));
  }

  @Override
  public long inflateOwned(LockThread self, Handle obj, InflationCause cause) {
    return parts.marks().get(obj.oop());
  }

  @Override
  public boolean supports(MarkFormat format) {
    return true;
  }

  @Override
  public int hashLocked(LockThread self, Handle obj, long mark) {
    throw new IllegalStateException("a mark that this strategy never writes: " + describe(mark));
  }
}
