package dev.mortise.stress.contract;

import static dev.mortise.stress.kit.Requirements.require;

import dev.mortise.sync.locks.WaitResult;
import dev.mortise.sync.standalone.StandaloneThread;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** JLS 17.2. A strategy may not use the JLS's leave to wake a waiter for no reason. */
final class WaitContracts {
  private static final long SHORT_WAIT_NANOS = 3_000_000;

  private WaitContracts() {}

  static void addTo(Map<String, Consumer<Scene>> scripts) {
    scripts.put("WaitRestoresEveryHold", WaitContracts::waitRestoresEveryHold);
    scripts.put("NotifyWakesOne", WaitContracts::notifyWakesOne);
    scripts.put("NotifyAllWakesAll", WaitContracts::notifyAllWakesAll);
    scripts.put("TimedWaitEndsOnTime", WaitContracts::timedWaitEndsOnTime);
    scripts.put("InterruptEndsWait", WaitContracts::interruptEndsWait);
    scripts.put("NotifySkipsInterruptedWaiter", WaitContracts::notifySkipsInterruptedWaiter);
    scripts.put("InterruptKeepsNotification", WaitContracts::interruptKeepsNotification);
  }

  private static void waitRestoresEveryHold(Scene s) {
    s.main.enter(s.obj);
    s.main.enter(s.obj);
    StandaloneThread notifier =
        s.start(self -> self.holding(s.obj, () -> self.notify(s.obj, false)));
    s.main.await(s.obj, Parking.FOREVER);
    s.join(notifier);
    s.main.exit(s.obj);
    s.startBlockedEntrant();
    OwnershipContracts.releaseTo(s, 1);
  }

  private static void notifyWakesOne(Scene s) {
    s.notify(false); // with no waiter, this must leave nothing behind
    s.startWaiter(WaitResult.RETURNED);
    s.startWaiter(WaitResult.RETURNED);
    s.main.enter(s.obj);
    s.main.notify(s.obj, false);
    OwnershipContracts.releaseTo(s, 1);
    s.settle();
    require(s.count() == 1, "one notify ended two waits");
    s.notify(false);
  }

  private static void notifyAllWakesAll(Scene s) {
    IntStream.range(0, 3).forEach(_ -> s.startWaiter(WaitResult.RETURNED));
    s.main.enter(s.obj);
    s.main.notify(s.obj, true);
    OwnershipContracts.releaseTo(s, 3);
  }

  private static void timedWaitEndsOnTime(Scene s) {
    s.main.enter(s.obj);
    s.vm.parts().parking().unpark(s.main); // a stray permit
    long start = System.nanoTime();
    require(s.main.await(s.obj, SHORT_WAIT_NANOS) == WaitResult.RETURNED, "a time-out threw");
    require(System.nanoTime() - start >= SHORT_WAIT_NANOS, "a timed wait ended early");
    s.main.exit(s.obj);
    s.startWaiter(WaitResult.RETURNED);
    s.notify(false); // must not go to the thread that timed out
  }

  private static void interruptEndsWait(Scene s) {
    StandaloneThread waiter = s.startWaiter(WaitResult.INTERRUPTED);
    s.main.enter(s.obj);
    waiter.interrupt();
    OwnershipContracts.releaseTo(s, 1);
  }

  private static void notifySkipsInterruptedWaiter(Scene s) {
    StandaloneThread interrupted = s.startWaiter(WaitResult.INTERRUPTED);
    s.startWaiter(WaitResult.RETURNED);
    s.main.enter(s.obj);
    interrupted.interrupt();
    s.reach(interrupted, ThreadStatus.BLOCKED);
    s.main.notify(s.obj, false);
    OwnershipContracts.releaseTo(s, 2);
  }

  /** JLS 17.2.4: the notified thread returns, or else it throws and another thread is notified. */
  private static void interruptKeepsNotification(Scene s) {
    List<WaitResult> results = new CopyOnWriteArrayList<>();
    List<StandaloneThread> waiters = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      waiters.add(s.start(self -> self.holding(s.obj, () -> results.add(self.await(s.obj, 0)))));
      s.reach(waiters.getLast(), ThreadStatus.WAITING);
    }
    s.main.holding(
        s.obj,
        () -> {
          s.main.notify(s.obj, false);
          waiters.getFirst().interrupt();
        });
    s.await(() -> results.contains(WaitResult.RETURNED));
    s.notify(true);
  }
}
