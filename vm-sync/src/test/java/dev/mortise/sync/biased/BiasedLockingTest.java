package dev.mortise.sync.biased;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.sync.Stage;
import dev.mortise.sync.StageTest;
import dev.mortise.sync.event.RevocationScope;
import dev.mortise.sync.standalone.StandaloneThread;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class BiasedLockingTest extends StageTest {
  BiasedLockingTest() {
    super(new Stage("biased"));
  }

  private List<String> touchAllInNewThread(List<Handle> objects) {
    StandaloneThread thread = stage.vm.newThread();
    return objects.stream()
        .map(each -> Stage.touch(thread, each))
        .map(
            mark ->
                MarkWord.isBiased(mark)
                    ? "epoch " + MarkWord.epoch(mark)
                    : MarkWord.isStackLocked(mark) ? "thin" : "other")
        .toList();
  }

  /** The sequence that HotSpot 17 shows. */
  @Test
  void bulkRebiasComesAt20AndBulkRevokeAt40() {
    List<Handle> objects = stage.newObjects(60);
    assertThat(touchAllInNewThread(objects)).containsOnly("epoch 0");
    List<String> second = touchAllInNewThread(objects);
    assertThat(second.subList(0, 20)).containsOnly("thin");
    assertThat(second.subList(20, 60)).containsOnly("epoch 1");
    assertThat(stage.mark(stage.newObject())).isEqualTo(0x105);
    assertThat(touchAllInNewThread(objects)).containsOnly("thin");
    assertThat(stage.mark(stage.newObject())).isEqualTo(0x1);
    assertThat(stage.vm.counts().revocations()).isEqualTo(40);
  }

  @Test
  void aHeldBiasSurvivesBothBulkOperations() {
    List<Handle> objects = stage.newObjects(60);
    stage.enter(obj);
    touchAllInNewThread(objects);
    touchAllInNewThread(objects);
    assertThat(stage.mark(obj)).isEqualTo(MarkWord.biased(main.index(), 1, 0));
    touchAllInNewThread(objects);
    assertThat(MarkWord.isStackLocked(stage.mark(obj))).isTrue();
    stage.exit(obj);
    assertThat(stage.mark(obj)).isEqualTo(MarkWord.UNLOCKED);
  }

  @Test
  void theBiasOfAnEndedThreadIsRevokedAndNotInherited() {
    stage.start(self -> self.holding(obj, () -> {})).join();
    assertThat(touchAllInNewThread(List.of(obj))).containsExactly("thin");
  }

  @Test
  void threadIndexesAreRecycled() {
    for (int i = 0; i < 1_000; i++) {
      try (StandaloneThread thread = stage.vm.newThread()) {
        assertThat(thread.index()).isLessThan(300);
      }
    }
  }

  @Test
  void aHashDoesNotPassForABias() {
    stage.klass.setPrototypeMark(MarkWord.UNLOCKED);
    stage
        .vm
        .parts()
        .marks()
        .setRelease(obj.oop(), MarkWord.UNLOCKED | MarkWord.threadBits(main.index()));
    assertThat(MarkWord.isStackLocked(Stage.touch(main, obj))).isTrue();
  }

  @Test
  void theCountDecaysAfterAQuietSpell() {
    RevocationPolicy policy = new RevocationPolicy();
    for (long now : new long[] {0, TimeUnit.SECONDS.toNanos(25)}) {
      for (int i = 1; i < 20; i++) {
        assertThat(policy.count(now)).isEqualTo(RevocationScope.OBJECT);
      }
      assertThat(policy.count(now)).isEqualTo(RevocationScope.BULK_REBIAS);
    }
  }
}
