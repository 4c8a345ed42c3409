package dev.mortise.cli.profile;

import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.event.Tallying;
import dev.mortise.sync.thread.LockThread;

/** The part of the profiler that compiled guest code inlines. As a record, it folds away there. */
record QuickTallies(LockProfiler profiler, LastOwners lastOwners) implements Tallying {
  @Override
  public boolean tryTally(
      LockThread thread,
      @Oop long obj,
      int klassId,
      int site,
      boolean reserved,
      boolean recursive) {
    // Each kind has its own call, in which the key is often a constant.
    if (recursive) {
      return Allowances.tryUse(thread.allowances, Tally.keyOf(site, klassId, Tally.RECURSIVE));
    }
    if (reserved || lastOwners.isLastOwner(obj, thread.index())) {
      return Allowances.tryUse(thread.allowances, Tally.keyOf(site, klassId, Tally.PLAIN));
    }
    int kind = lastOwners.isHandedOn(obj, thread.index()) ? Tally.HANDED_ON : Tally.PLAIN;
    if (!Allowances.tryUse(thread.allowances, Tally.keyOf(site, klassId, kind))) {
      return false;
    }
    lastOwners.setLastOwner(obj, thread.index());
    return true;
  }

  @Override
  public void linked(LockThread thread, @Oop long obj, int site) {
    profiler.linked(thread, obj, site);
  }
}
