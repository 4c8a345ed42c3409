package dev.mortise.stress.contract;

import static dev.mortise.stress.kit.Requirements.require;

import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.standalone.StandaloneThread;
import dev.mortise.sync.thread.LockRecord;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** JLS 17.1: one owner at a time, who may enter again. */
final class OwnershipContracts {
  private static final int DEPTH = 300;
  private static final int OBJECTS = 50;
  private static final int ROUNDS = 500;

  private OwnershipContracts() {}

  static void addTo(Map<String, Consumer<Scene>> scripts) {
    scripts.put("RivalsBlockUntilExit", OwnershipContracts::rivalsBlockUntilExit);
    scripts.put("OnlyTheLastExitReleases", OwnershipContracts::onlyTheLastExitReleases);
    scripts.put("RecordsStartDirty", OwnershipContracts::recordsStartDirty);
    scripts.put("ExitsInAnyOrder", OwnershipContracts::exitsInAnyOrder);
    scripts.put("ThreadExitReleases", OwnershipContracts::threadExitReleases);
    scripts.put("EntryIgnoresInterrupts", OwnershipContracts::entryIgnoresInterrupts);
    scripts.put("BatchChangesHands", OwnershipContracts::batchChangesHands);
    scripts.put("RecordsLinkedLate", OwnershipContracts::recordsLinkedLate);
    scripts.put("RecordsNeverLinked", OwnershipContracts::recordsNeverLinked);
  }

  private static void rivalsBlockUntilExit(Scene s) {
    s.main.enter(s.obj);
    for (int rivals = 0; rivals < 3; rivals++) {
      s.startBlockedEntrant();
    }
    releaseTo(s, 3);
  }

  private static void onlyTheLastExitReleases(Scene s) {
    IntStream.range(0, DEPTH).forEach(_ -> s.main.enter(s.obj));
    s.main.exit(s.obj);
    s.startBlockedEntrant();
    s.main.holding(s.obj, () -> {});
    IntStream.range(2, DEPTH).forEach(_ -> s.main.exit(s.obj));
    releaseTo(s, 1);
  }

  /** An enter that leaves the record alone hands exit whatever the last frame left there. */
  private static void recordsStartDirty(Scene s) {
    for (long dirt : new long[] {LockRecord.NOTHING, LockRecord.MONITOR}) {
      s.main.set(s.obj, 0, 0);
      s.vm.parts().records().save(s.main.stack().low(), dirt);
      s.vm.parts().records().save(s.main.stack().low() + LockRecord.BYTES, dirt);
      s.main.enter(s.obj);
      s.main.holding(s.obj, () -> {});
      s.startBlockedEntrant();
      releaseTo(s, 1);
    }
  }

  private static void exitsInAnyOrder(Scene s) {
    List<Handle> chain = Stream.generate(s::newObject).limit(OBJECTS).toList();
    chain.forEach(s.main::enter);
    s.main.enter(s.obj);
    chain.forEach(s.main::enter);
    chain.forEach(s.main::exit);
    chain.forEach(s.main::exit);
    s.join(s.start(self -> chain.forEach(each -> self.holding(each, () -> {}))));
    s.startBlockedEntrant();
    releaseTo(s, 1);
  }

  private static void threadExitReleases(Scene s) {
    s.join(s.start(self -> IntStream.range(0, 2).forEach(_ -> self.enter(s.obj))));
    s.main.enter(s.obj);
    s.startBlockedEntrant();
    releaseTo(s, 1);
  }

  private static void entryIgnoresInterrupts(Scene s) {
    s.main.enter(s.obj);
    StandaloneThread rival = s.startBlockedEntrant();
    s.settle();
    rival.interrupt();
    releaseTo(s, 1);
    require(rival.isInterrupted(), "entering consumed an interrupt");
  }

  /** Enough objects of one class change hands to set off any bulk operation. */
  private static void batchChangesHands(Scene s) {
    s.main.enter(s.obj);
    for (int round = 0; round < 2; round++) {
      List<Handle> batch = Stream.generate(s::newObject).limit(OBJECTS).toList();
      batch.forEach(each -> s.main.holding(each, () -> {}));
      s.join(s.start(self -> batch.forEach(each -> self.holding(each, () -> {}))));
    }
    s.startBlockedEntrant();
    releaseTo(s, 1);
  }

  /** Holds that began without their records are like any other once they have them. */
  private static void recordsLinkedLate(Scene s) {
    Handle other = s.newObject();
    s.main.holding(s.obj, () -> s.main.holding(other, () -> {})); // earns a bias, if there is one
    CompiledFrame frame = new CompiledFrame(s.vm, s.main);
    List.of(s.obj, s.obj, other, s.obj).forEach(frame::enter);
    frame.link();
    s.main.collect(false);
    s.startBlockedEntrant();
    IntStream.range(0, 3).forEach(_ -> frame.exit());
    releaseTo(s, 1);
  }

  private static void recordsNeverLinked(Scene s) {
    Handle other = s.newObject();
    Consumer<StandaloneThread> count =
        self -> {
          CompiledFrame frame = new CompiledFrame(s.vm, self);
          for (int round = 0; round < ROUNDS; round++) {
            frame.poll();
            List.of(s.obj, s.obj, other).forEach(frame::enter);
            int before = self.get(s.obj, 0);
            frame.exit();
            frame.exit();
            self.set(s.obj, 0, before + 1);
            frame.exit();
          }
        };
    count.accept(s.main);
    List.of(s.start(count), s.start(count)).forEach(s::join);
    require(s.count() == 3 * ROUNDS, "an update made under the lock was lost");
  }

  /** Gives up the main thread's last hold. That many threads must get in, and none sooner. */
  static void releaseTo(Scene s, int queued) {
    s.settle();
    require(s.count() == 0, "a thread got in while the lock was held");
    s.main.exit(s.obj);
    s.await(() -> s.count() == queued);
  }
}
