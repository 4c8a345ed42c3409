package dev.mortise.sync.locks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.sync.EachStrategy;
import dev.mortise.sync.Stage;
import dev.mortise.sync.StageTest;
import dev.mortise.sync.event.LockCounts;
import dev.mortise.sync.thread.LockRecord;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.List;
import org.junit.jupiter.api.Test;

@EachStrategy
class OwnershipTest extends StageTest {
  OwnershipTest(String lock) {
    super(new Stage(lock));
  }

  @Test
  void aRivalBlocksUntilTheLastExit() {
    stage.enter(obj);
    stage.enter(obj);
    Stage.Started rival =
        stage
            .start(self -> self.holding(obj, () -> self.increment(obj)))
            .reaching(ThreadStatus.BLOCKED);
    stage.enter(obj);
    stage.exit(obj);
    stage.exit(obj);
    main.run(
        () ->
            main.safepoints()
                .stopTheWorld(
                    main,
                    () -> {
                      assertThat(MarkWord.isInflated(main.mark(obj))).isTrue();
                      assertThat(locks.owner(obj.oop())).isSameAs(main);
                      assertThat(rival.thread().blockedOn()).isEqualTo(obj.oop());
                      assertThat(main.get(obj, 0)).isZero();
                    }));
    stage.exit(obj);
    rival.join();
    assertThat(stage.count(obj)).isEqualTo(1);
    assertThat(stage.vm.counts())
        .extracting(LockCounts::acquisitions, LockCounts::contended, LockCounts::inflations)
        .containsExactly(4L, 1L, 1L);
  }

  @Test
  void onlyTheOwnerMayExitWaitOrNotify() {
    stage.enter(obj);
    stage
        .start(
            self -> {
              assertThat(self.holds(obj)).isFalse();
              assertThat(locks.exit(self, obj.oop(), 0)).isFalse();
              assertThat(self.notify(obj, true)).isFalse();
              self.interrupt();
              assertThat(self.await(obj, 0)).isEqualTo(WaitResult.NOT_OWNER);
              assertThat(self.isInterrupted()).isTrue();
            })
        .join();
  }

  @Test
  void aFrameReleasesOnlyWhatIsAboveItsFloor() {
    Handle inner = stage.newObject();
    main.run(
        () -> {
          main.enter(obj);
          long floor = main.topRecord;
          assertThat(locks.tryExit(main, obj.oop(), floor)).isFalse();
          main.enter(inner);
          assertThat(locks.exit(main, obj.oop(), floor)).isFalse();
          main.enter(obj);
          locks.exitAllAbove(main, floor);
          assertThat(main.holds(obj)).isTrue();
          assertThat(main.holds(inner)).isFalse();
        });
    stage.start(self -> self.holding(inner, () -> {})).join();
  }

  @Test
  void oneInstructionCanLockHandOverHandForEver() {
    List<Handle> chain = stage.newObjects(2_000);
    main.run(
        () -> {
          long record = main.stack().low();
          locks.enter(main, obj, record);
          Handle held = obj;
          for (Handle next : chain) {
            assertThat(locks.enter(main, next, record)).isTrue();
            main.exit(held);
            held = next;
          }
          main.exit(held);
          assertThat(main.topRecord).isZero();
        });
    stage.start(self -> chain.forEach(each -> self.holding(each, () -> {}))).join();
  }

  @Test
  void aFullSpillAreaRefusesTheEnter() {
    main.run(
        () -> {
          long entered = 0;
          while (locks.enter(main, obj, main.stack().low())) {
            entered++;
          }
          assertThat(entered)
              .isEqualTo(1 + (main.stack().high() - main.framesLimit()) / LockRecord.BYTES);
          locks.exitAllAbove(main, 0);
        });
    stage.start(self -> self.holding(obj, () -> {})).join();
  }

  @Test
  void aHeldLockMovesAndAgesWithItsObject() {
    stage.enter(obj);
    long before = obj.oop();
    stage.collect(false);
    assertThat(obj.oop()).isNotEqualTo(before);
    stage.exit(obj);
    main.run(main::deflateIdle);
    assertThat(MarkWord.age(stage.mark(obj))).isEqualTo(1);
  }
}
