package dev.mortise.stress.broken;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.sync.biased.BiasedLocking;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.heavyweight.MonitorLocking;
import dev.mortise.sync.lightweight.StackLocking;
import dev.mortise.sync.monitor.Mutex;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.thread.LockRecord;
import dev.mortise.sync.thread.LockThread;

/** Strategies with one fault each. */
final class BrokenStrategies {
  private BrokenStrategies() {}

  static class Thin extends Forwarding<StackLocking> {
    Thin(LockParts parts) {
      super(new StackLocking(parts, new BrokenMutexes.Plain(parts)));
    }
  }

  static class Heavy extends Forwarding<MonitorLocking> {
    Heavy(LockParts parts) {
      super(new MonitorLocking(parts, new BrokenMutexes.Plain(parts)));
    }
  }

  static final class StoreForCas extends Thin {
    StoreForCas(LockParts parts) {
      super(parts);
    }

    @Override
    public boolean tryEnter(LockThread self, long obj, long record) {
      long mark = parts().marks().peek(obj);
      if (!MarkWord.isUnlocked(mark)) {
        return super.tryEnter(self, obj, record);
      }
      parts().records().save(record, mark);
      parts().marks().setRelease(obj, sound.markOf(record));
      return true;
    }
  }

  /** Lets compiled code put off its records, yet expects to find them. */
  static final class ExitReadsTheChain extends Thin {
    ExitReadsTheChain(LockParts parts) {
      super(parts);
    }

    @Override
    public boolean tryEnterUnlinked(LockThread self, long obj, long record) {
      return tryEnter(self, obj, record);
    }

    @Override
    public boolean tryExit(LockThread self, long obj, long record, long saved) {
      return !parts().records().holds(self, obj) || super.tryExit(self, obj, record, saved);
    }
  }

  static final class HashLostOnInflation extends Heavy {
    HashLostOnInflation(LockParts parts) {
      super(parts);
    }

    @Override
    public void enter(LockThread self, Handle obj, long record) {
      long mark = parts().marks().get(obj.oop());
      if (MarkWord.isInflated(mark)
          || !monitors()
              .inflateAndEnter(
                  self, obj.oop(), mark, MarkWord.UNLOCKED, record, InflationCause.ENTER)) {
        super.enter(self, obj, record);
      }
    }
  }

  /** Looks at the holder's records while the holder runs on. */
  static final class RevocationWithoutHandshake extends Forwarding<BiasedLocking> {
    RevocationWithoutHandshake(LockParts parts) {
      super(new BiasedLocking(parts, new StackLocking(parts, new BrokenMutexes.Plain(parts))));
    }

    @Override
    public void enter(LockThread self, Handle obj, long record) {
      long mark = parts().marks().get(obj.oop());
      LockThread holder =
          MarkWord.isBiased(mark) ? parts().threads().get(MarkWord.biasedThread(mark)) : null;
      if (holder != null && !parts().records().holds(holder, obj.oop())) {
        parts().marks().compareAndSet(obj.oop(), mark, MarkWord.unbiased(mark));
      }
      super.enter(self, obj, record);
    }
  }

  /** Takes a monitor's mutex without asking whether the monitor still serves the object. */
  static final class DeflationUnderEntrant extends Heavy {
    private static final int MUTEX_BELOW_HEADER = Mutex.WORDS * Long.BYTES;

    DeflationUnderEntrant(LockParts parts) {
      super(parts);
    }

    @Override
    public void enter(LockThread self, Handle obj, long record) {
      long mark = parts().marks().get(obj.oop());
      if (!MarkWord.isInflated(mark)) {
        super.enter(self, obj, record);
        return;
      }
      if (parts().records().holds(self, obj.oop())) {
        parts().records().save(record, LockRecord.NOTHING);
        return;
      }
      self.startBlocking(obj);
      monitors().mutex().lock(self, monitors().headerAddress(mark) - MUTEX_BELOW_HEADER);
      self.stopBlocking();
      parts().records().save(record, LockRecord.MONITOR);
    }

    @Override
    public boolean tryEnter(LockThread self, long obj, long record) {
      return false;
    }
  }

  static final class NotifyLostToInterrupt extends Thin {
    NotifyLostToInterrupt(LockParts parts) {
      super(parts);
    }

    @Override
    public boolean await(LockThread self, Handle obj, long nanos) {
      return super.await(self, obj, nanos) || self.isInterrupted();
    }
  }

  static final class NotifyAllWakesOne extends Thin {
    NotifyAllWakesOne(LockParts parts) {
      super(parts);
    }

    @Override
    public void notify(LockThread self, Handle obj, boolean all) {
      super.notify(self, obj, false);
    }
  }

  /** Counts a recursive enter as a first one, so that the inner exit releases the lock. */
  static final class WrongRecursionCount extends Heavy {
    WrongRecursionCount(LockParts parts) {
      super(parts);
    }

    @Override
    public boolean tryEnter(LockThread self, long obj, long record) {
      boolean entered = super.tryEnter(self, obj, record);
      parts().records().save(record, LockRecord.MONITOR);
      return entered;
    }
  }

  /** Notifies through the address that the object had when it was locked. */
  static final class StaleAddress extends Thin {
    StaleAddress(LockParts parts) {
      super(parts);
    }

    @Override
    public boolean tryEnter(LockThread self, long obj, long record) {
      self.strategyWord = obj;
      return super.tryEnter(self, obj, record);
    }

    @Override
    public void notify(LockThread self, Handle obj, boolean all) {
      super.notify(self, new Handle(self.strategyWord), all);
    }
  }

  static final class HashFromAddress extends Thin {
    HashFromAddress(LockParts parts) {
      super(parts);
    }

    @Override
    public int identityHash(LockThread self, Handle obj) {
      return (int) (obj.oop() >>> 3);
    }
  }

  static final class Crash extends Thin {
    Crash(LockParts parts) {
      super(parts);
    }

    @Override
    public boolean tryEnter(LockThread self, long obj, long record) {
      Runtime.getRuntime().halt(134);
      return false;
    }
  }
}
