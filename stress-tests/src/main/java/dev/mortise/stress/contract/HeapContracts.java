package dev.mortise.stress.contract;

import static dev.mortise.stress.kit.Requirements.require;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.locks.WaitResult;
import dev.mortise.sync.standalone.StandaloneThread;
import dev.mortise.sync.strategy.InflatingStrategy;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** What a strategy owes to the identity hash and to the collector. */
final class HeapContracts {
  private static final int CHURN = 100;

  private HeapContracts() {}

  static void addTo(Map<String, Consumer<Scene>> scripts) {
    scripts.put("HashSurvivesEveryState", HeapContracts::hashSurvivesEveryState);
    scripts.put("HashOfAHeldObject", HeapContracts::hashOfAHeldObject);
    scripts.put("LockMovesWithItsObject", HeapContracts::lockMovesWithItsObject);
    scripts.put("DeflationSparesUsers", HeapContracts::deflationSparesUsers);
    scripts.put("MonitorsAreReclaimed", HeapContracts::monitorsAreReclaimed);
  }

  private static void hashSurvivesEveryState(Scene s) {
    int hash = s.main.hash(s.obj);
    require(hash != 0, "an identity hash is 0");
    Consumer<String> check =
        event -> require(s.main.hash(s.obj) == hash, "the hash changed after " + event);
    s.main.enter(s.obj);
    check.accept("an enter");
    StandaloneThread rival = s.startBlockedEntrant();
    check.accept("contention");
    s.main.exit(s.obj);
    s.join(rival);
    s.inflate(s.obj);
    check.accept("a wait");
    collect(s);
    check.accept("a collection");
    s.main.deflateIdle();
    check.accept("deflation");
  }

  private static void hashOfAHeldObject(Scene s) {
    AtomicInteger hash = new AtomicInteger();
    s.main.enter(s.obj);
    s.join(s.start(self -> hash.set(self.hash(s.obj))));
    s.startBlockedEntrant();
    OwnershipContracts.releaseTo(s, 1);
    require(s.main.hash(s.obj) == hash.get(), "the owner's exit lost another thread's hash");
  }

  private static void lockMovesWithItsObject(Scene s) {
    s.main.holding(s.obj, () -> s.main.collect(false));
    s.startWaiter(WaitResult.RETURNED);
    s.main.enter(s.obj);
    s.startBlockedEntrant();
    collect(s);
    s.startBlockedEntrant();
    s.main.notify(s.obj, false);
    OwnershipContracts.releaseTo(s, 3);
  }

  private static void deflationSparesUsers(Scene s) {
    s.startWaiter(WaitResult.RETURNED);
    s.settle();
    s.main.deflateIdle();
    s.main.enter(s.obj);
    s.main.deflateIdle();
    s.startBlockedEntrant();
    s.main.deflateIdle();
    s.main.notify(s.obj, false);
    OwnershipContracts.releaseTo(s, 2);
  }

  private static void monitorsAreReclaimed(Scene s) {
    Handle weak = s.vm.heap().weakHandle(Oops.NULL);
    for (int i = 0; i < CHURN; i++) {
      Handle garbage = s.newObject();
      s.main.holding(garbage, () -> s.main.await(garbage, 1));
      weak.set(garbage.oop());
      s.vm.heap().release(garbage);
    }
    if (s.vm.locks().strategy() instanceof InflatingStrategy strategy) {
      int inUse = strategy.monitors().inUse();
      require(
          inUse < CHURN / 2, inUse + " idle monitors, with a limit of " + Scene.IDLE_MONITOR_LIMIT);
    }
    collect(s);
    require(weak.oop() == Oops.NULL, "a monitor kept its object alive");
  }

  private static void collect(Scene s) {
    s.main.collect(false);
    s.main.collect(true);
    s.vm.heap().verify(s.main);
  }
}
