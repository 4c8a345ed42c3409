package dev.mortise.stress.contract;

import static dev.mortise.sync.locks.DeferredLocks.LINKED;

import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.locks.DeferredLocks;
import dev.mortise.sync.standalone.StandaloneThread;
import dev.mortise.sync.standalone.StandaloneVm;
import dev.mortise.sync.thread.LockRecord;
import java.util.ArrayList;
import java.util.List;

/** Locks as compiled code does, for a thread that holds nothing else. Poll only after a link. */
final class CompiledFrame {
  private record Hold(Handle obj, long record, int state) {}

  private final StandaloneVm vm;
  private final StandaloneThread self;
  private final DeferredLocks locks;
  private final List<Hold> holds = new ArrayList<>();

  CompiledFrame(StandaloneVm vm, StandaloneThread self) {
    this.vm = vm;
    this.self = self;
    locks = new DeferredLocks(vm.locks(), null);
  }

  void enter(Handle obj) {
    long record = self.stack().low() + (long) holds.size() * LockRecord.BYTES;
    int klassId = vm.parts().marks().model().klassId(obj.oop());
    int state = locks.tryEnterReserved(self, obj.oop(), klassId, locks.reservation(self, klassId));
    if (state == LINKED) {
      state = locks.tryEnterTaken(self, obj.oop(), record);
    }
    if (state == LINKED) {
      link();
      if (!locks.tryEnterLinked(self, obj.oop(), record, LINKED)) {
        locks.enter(self, obj.oop(), record);
      }
    }
    holds.add(new Hold(obj, record, state));
  }

  void link() {
    for (int i = 0; i < holds.size(); i++) {
      Hold hold = holds.get(i);
      if (hold.state != LINKED) {
        locks.link(self, hold.obj.oop(), hold.record, hold.state, 0);
        holds.set(i, new Hold(hold.obj, hold.record, LINKED));
      }
    }
  }

  /** Releases the newest hold. */
  void exit() {
    Hold hold = holds.removeLast();
    if (!locks.tryExit(self, hold.obj.oop(), hold.record, hold.state)) {
      locks.exit(self, hold.obj.oop(), hold.record, hold.state);
    }
  }
}
