package dev.mortise.sync.strategy;

import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.monitor.Monitors;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.thread.LockThread;
import java.util.List;

/**
 * A strategy that falls back on {@link Monitors}. It says how a held lock is inflated, and inherits
 * wait, notify, the hash of an unlocked or inflated object and the duties to the collector.
 */
public interface InflatingStrategy extends LockStrategy {
  LockParts parts();

  Monitors monitors();

  /** Makes sure that an object which the caller holds has a monitor, and returns its mark. */
  long inflateOwned(LockThread self, Handle obj, InflationCause cause);

  /**
   * One attempt at the hash of an object whose mark is neither unlocked nor inflated.
   *
   * @return the hash, or 0 to have the mark read again
   */
  int hashLocked(LockThread self, Handle obj, long mark);

  @Override
  default long prototypeMark(Klass klass) {
    return MarkWord.UNLOCKED;
  }

  @Override
  default boolean await(LockThread self, Handle obj, long nanos) {
    return monitors().await(self, obj, inflateOwned(self, obj, InflationCause.WAIT), nanos);
  }

  @Override
  default void notify(LockThread self, Handle obj, boolean all) {
    long mark = parts().marks().get(obj.oop());
    if (MarkWord.isInflated(mark)) { // otherwise nobody can be waiting
      monitors().notify(obj.oop(), mark, all);
    }
  }

  @Override
  default int tryIdentityHash(@Oop long obj) {
    long mark = parts().marks().peek(obj);
    if (MarkWord.isUnlocked(mark)) {
      return parts().marks().format().hash(mark);
    }
    return MarkWord.isInflated(mark) ? monitors().peekHash(obj, mark) : 0;
  }

  @Override
  default int identityHash(LockThread self, Handle obj) {
    for (int round = 0; ; round++) {
      long mark = parts().marks().get(obj.oop());
      int hash;
      if (MarkWord.isUnlocked(mark)) {
        hash = hashInPlace(self, obj.oop(), mark);
      } else if (MarkWord.isInflated(mark)) {
        hash = monitors().hash(self, obj.oop(), mark);
      } else {
        hash = hashLocked(self, obj, mark);
      }
      if (hash != 0) {
        return hash;
      }
      parts().parking().pause(round);
    }
  }

  /** The hash in a mark that has room for it, put there by CAS if need be; 0 if that fails. */
  default int hashInPlace(LockThread self, @Oop long obj, long mark) {
    MarkFormat format = parts().marks().format();
    if (format.hash(mark) != 0) {
      return format.hash(mark);
    }
    int hash = format.toHash(self.nextHash());
    return parts().marks().compareAndSet(obj, mark, format.withHash(mark, hash)) ? hash : 0;
  }

  @Override
  default String describe(long mark) {
    return MarkText.describe(parts().marks().format(), mark);
  }

  @Override
  default List<MarkField> fields(long mark) {
    return MarkField.of(parts().marks().format(), mark);
  }

  @Override
  default int monitorIndex(@Oop long obj, long mark) {
    return monitors().indexOf(obj, mark);
  }

  @Override
  default long displacedMarkAddress(long mark) {
    return MarkWord.isInflated(mark) ? monitors().headerAddress(mark) : 0;
  }

  @Override
  default void beforeCollection(boolean full) {
    if (full) {
      monitors().deflateIdle();
    }
  }

  @Override
  default void sweep(OopVisitor survivors, boolean full) {
    monitors().sweep(survivors, full);
  }

  @Override
  default void afterCollection(boolean full) {}
}
