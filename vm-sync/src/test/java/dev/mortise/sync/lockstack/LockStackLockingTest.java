package dev.mortise.sync.lockstack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.sync.Stage;
import dev.mortise.sync.StageTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class LockStackLockingTest extends StageTest {
  LockStackLockingTest() {
    super(new Stage("lock-stack"));
  }

  @Test
  void aHashGoesIntoTheHeldMark() {
    stage.enter(obj);
    stage.enter(obj);
    int hash = stage.hash(obj);
    assertThat(stage.mark(obj)).isEqualTo(MarkWord.withHash(0, hash));
    assertThat(locks.describe(stage.mark(obj))).startsWith("fast-locked (hash 0x");
  }

  @Test
  void reenteringBelowTheTopInflates() {
    Handle other = stage.newObject();
    List.of(obj, other, obj).forEach(stage::enter);
    assertThat(MarkWord.isInflated(stage.mark(obj))).isTrue();
    assertThat(MarkWord.isInflated(stage.mark(other))).isFalse();
  }

  @Test
  void aNinthLockInflatesTheOldest() {
    stage.enter(obj);
    stage.newObjects(7).forEach(stage::enter);
    assertThat(stage.vm.counts().inflations()).isZero();
    stage.enter(stage.newObject());
    assertThat(MarkWord.isInflated(stage.mark(obj))).isTrue();
    assertThat(stage.vm.counts().inflations()).isEqualTo(1);
    main.run(() -> locks.exitAllAbove(main, 0));
    assertThat(main.strategyWord).isZero();
  }
}
