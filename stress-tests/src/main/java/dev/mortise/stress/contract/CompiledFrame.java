package dev.mortise.stress.contract;

import static dev.mortise.sync.locks.DeferredLocks.LINKED;

import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.locks.DeferredLocks;
import dev.mortise.sync.standalone.StandaloneThread;
import dev.mortise.sync.standalone.StandaloneVm;
import dev.mortise.sync.thread.LockRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Locks as compiled code does, for a thread that holds nothing else. */
final class CompiledFrame {
  private record Hold(Handle obj, long record, int state) {}

  private final StandaloneVm vm;
  private final StandaloneThread self;
  private final DeferredLocks locks;
  private final List<Hold> holds = new ArrayList<>();

  /** By klass id. As in a compiled loop, each is read once between two safepoints. */
  private final Map<Integer, Long> reservations = new HashMap<>();

  CompiledFrame(StandaloneVm vm, StandaloneThread self) {
    this.vm = vm;
    this.self = self;
    locks = new DeferredLocks(vm.locks(), null);
  }

  void enter(Handle obj) {
    long record = self.stack().low() + (long) holds.size() * LockRecord.BYTES;
    int klassId = vm.parts().marks().model().klassId(obj.oop());
    long reservation = reservations.computeIfAbsent(klassId, id -> locks.reservation(self, id));
    int state = locks.tryEnterReserved(self, obj.oop(), klassId, reservation);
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

  void poll() {
    link();
    self.poll();
  }

  /** Comes before each safepoint. */
  void link() {
    reservations.clear();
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
