package dev.mortise.stress.contract;

import static dev.mortise.stress.kit.Requirements.require;

import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.standalone.StandaloneThread;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * A thread is held up at one step of a lock operation while another overtakes it. Each script is
 * played again for every step, so a window of one instruction is found as surely as a wide one.
 */
final class PreemptionContracts {
  private static final int SPARES = 3;

  private PreemptionContracts() {}

  static void addTo(Map<String, Consumer<Scene>> scripts) {
    scripts.put("EntrantOvertakenByEntry", s -> overtakeAndEnter(s, () -> {}));
    scripts.put("EntrantOvertakenByExit", PreemptionContracts::entrantOvertakenByExit);
    scripts.put("EntrantOvertakenByDeflation", PreemptionContracts::entrantOvertakenByDeflation);
    scripts.put("HashOvertakenByDeflation", PreemptionContracts::hashOvertakenByDeflation);
  }

  private static void entrantOvertakenByExit(Scene s) {
    s.main.enter(s.obj);
    StandaloneThread victim = s.startVictim(self -> self.holding(s.obj, () -> {}));
    s.main.exit(s.obj);
    s.resumeVictim();
    s.join(victim);
  }

  private static void entrantOvertakenByDeflation(Scene s) {
    s.inflate(s.obj);
    overtakeAndEnter(s, () -> deflateAndReuse(s));
  }

  private static void hashOvertakenByDeflation(Scene s) {
    AtomicInteger seen = new AtomicInteger();
    s.inflate(s.obj);
    StandaloneThread victim = s.startVictim(self -> seen.set(self.hash(s.obj)));
    deflateAndReuse(s);
    int hash = s.main.hash(s.obj);
    s.resumeVictim();
    s.join(victim);
    require(seen.get() == hash && s.main.hash(s.obj) == hash, "the identity hash changed");
  }

  /** The main thread gets in first if it can, and stays inside while the victim goes on. */
  private static void overtakeAndEnter(Scene s, Runnable first) {
    AtomicInteger inside = new AtomicInteger();
    Runnable arrive =
        () -> require(inside.incrementAndGet() == 1, "two threads are inside the lock");
    StandaloneThread victim =
        s.startVictim(
            self -> {
              self.enter(s.obj);
              arrive.run();
              inside.decrementAndGet();
              self.exit(s.obj);
            });
    first.run();
    s.main.enter(s.obj);
    arrive.run();
    s.resumeVictim();
    inside.decrementAndGet();
    s.main.exit(s.obj);
    s.join(victim);
  }

  /** Whatever monitor the object gives up goes to another object, which has a hash. */
  private static void deflateAndReuse(Scene s) {
    s.main.deflateIdle();
    for (int i = 0; i < SPARES; i++) {
      Handle spare = s.newObject();
      s.inflate(spare);
      s.main.hash(spare);
    }
  }
}
