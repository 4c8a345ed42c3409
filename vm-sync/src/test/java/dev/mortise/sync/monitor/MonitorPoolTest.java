package dev.mortise.sync.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.sync.Stage;
import dev.mortise.sync.StageTest;
import dev.mortise.sync.SyncModule;
import dev.mortise.sync.strategy.InflatingStrategy;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MonitorPoolTest extends StageTest {
  private static final int LIMIT = 1_000;

  MonitorPoolTest() {
    super(new Stage(new SyncModule("heavyweight", true, LIMIT)));
  }

  @Test
  void churnStaysNearTheLimitAndSparesHeldMonitors() {
    stage.enter(obj);
    long held = stage.mark(obj);
    List<Handle> objects = stage.newObjects(20 * LIMIT);
    objects.forEach(each -> Stage.touch(main, each));
    assertThat(stage.monitorsInUse()).isBetween(LIMIT / 2, LIMIT + 128);
    assertThat(stage.mark(obj)).isEqualTo(held);
  }

  @Test
  void aYoungCollectionFreesTheMonitorsOfTheDead() {
    Stage.touch(main, obj);
    for (Handle doomed : stage.newObjects(100)) {
      Stage.touch(main, doomed);
      stage.vm.heap().release(doomed);
    }
    stage.collect(false);
    assertThat(stage.monitorsInUse()).isEqualTo(1);
    assertThat(MarkWord.isInflated(stage.mark(obj))).isTrue();
  }

  @Test
  void aYoungSweepSkipsTheMonitorsOfOldObjects() {
    List<Handle> objects = stage.newObjects(500);
    stage.collect(true);
    objects.forEach(each -> Stage.touch(main, each));
    stage.collect(false);
    AtomicInteger visits = new AtomicInteger();
    locks
        .strategy()
        .sweep(
            oop -> {
              visits.incrementAndGet();
              return oop;
            },
            false);
    assertThat(stage.monitorsInUse()).isEqualTo(500);
    assertThat(visits).hasValue(0);
  }

  @Test
  void deflationPutsBackTheHash() {
    stage.enter(obj);
    int hash = stage.hash(obj);
    stage.exit(obj);
    main.run(main::deflateIdle);
    assertThat(stage.mark(obj)).isEqualTo(MarkWord.withHash(MarkWord.UNLOCKED, hash));
  }

  @Test
  void aStaleMarkNeitherEntersNorHashesAReusedMonitor() {
    Monitors monitors = ((InflatingStrategy) locks.strategy()).monitors();
    long stale = Stage.touch(main, obj);
    Handle other = stage.newObject();
    stage.hash(other);
    main.run(main::deflateIdle);
    while (Stage.touch(main, other) != stale) {
      other = stage.newObject();
      stage.hash(other);
    }
    main.run(
        () -> {
          assertThat(monitors.enter(main, obj, stale, main.stack().low())).isFalse();
          assertThat(monitors.peekHash(obj.oop(), stale)).isZero();
          assertThat(monitors.hash(main, obj.oop(), stale)).isZero();
        });
  }
}
