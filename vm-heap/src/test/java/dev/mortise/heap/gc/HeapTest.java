package dev.mortise.heap.gc;

import static dev.mortise.heap.TestVm.MB;
import static dev.mortise.heap.memory.Memory.UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.heap.HeapOptions;
import dev.mortise.heap.TestVm;
import dev.mortise.heap.memory.Reservations;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkWord;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class HeapTest {
  private static final int LIMIT = 64 * MB;

  @AutoClose private final TestVm vm = new TestVm(LIMIT);

  @Test
  @Tag("generational")
  void ageCountsYoungCollectionsUntilTheObjectIsTenured() {
    Handle node = vm.heldNode(1);
    for (int age = 1; age <= MarkWord.MAX_AGE; age++) {
      vm.collect(false);
      assertThat(MarkWord.age(vm.model.mark(node.oop))).isEqualTo(age);
    }
    vm.collect(false);
    long tenured = node.oop;
    vm.collect(false);
    assertThat(node.oop).isEqualTo(tenured);
  }

  @Test
  @Tag("generational")
  void aLockedObjectAgesInItsDisplacedMarkAndKeepsItsOwn() {
    long record = vm.injector.getInstance(Reservations.class).reserve(Long.BYTES);
    UNSAFE.putLong(record, MarkWord.UNLOCKED);
    Handle node = vm.heldNode(1);
    vm.model.setMark(node.oop, MarkWord.stackLocked(record));
    vm.collect(false);
    vm.collect(true);
    assertThat(vm.model.mark(node.oop)).isEqualTo(MarkWord.stackLocked(record));
    assertThat(UNSAFE.getLong(record)).isEqualTo(MarkWord.withAge(MarkWord.UNLOCKED, 1));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theMarkKeeperAndWeakHandlesLearnWhoSurvived(boolean full) {
    Handle live = vm.heldNode(1);
    long dead = vm.newNode(2);
    vm.marks.weak.addAll(List.of(new Handle(live.oop), new Handle(dead)));
    List<Handle> weak = List.of(vm.heap.weakHandle(live.oop), vm.heap.weakHandle(dead));
    List<CollectionEvent> events = new ArrayList<>();
    vm.heap.onCollection(events::add);
    vm.collect(full);
    assertThat(vm.marks.weak).extracting(Handle::oop).containsExactly(live.oop, 0L);
    assertThat(weak).extracting(Handle::oop).containsExactly(live.oop, 0L);
    boolean whole = full || !vm.isGenerational;
    assertThat(vm.marks.calls)
        .containsExactly("before " + whole, "sweep " + whole, "after " + whole);
    assertThat(events).extracting(CollectionEvent::full).containsExactly(whole);
    assertThat(events.getFirst().usedBytesAfter()).isEqualTo(vm.node.instanceBytes());
  }

  @Test
  void aNewObjectGetsItsKlassesPrototypeMark() {
    vm.node.setPrototypeMark(MarkWord.ANONYMOUSLY_BIASED);
    for (int slowThenFast = 0; slowThenFast < 2; slowThenFast++) {
      assertThat(vm.model.mark(vm.newNode(0))).isEqualTo(MarkWord.ANONYMOUSLY_BIASED);
    }
    assertThat(vm.heap.tryAllocateArray(vm.self, vm.bytes.id(), BasicType.BYTE, -1)).isZero();
    assertThat(vm.heap.sizeOf(vm.heap.tryAllocateArray(vm.self, vm.bytes.id(), BasicType.BYTE, 9)))
        .isEqualTo(32);
  }

  @Test
  void aListOfMillionsNeedsNoRecursion() {
    int length = vm.isGenerational ? 2_000_000 : 1_200_000;
    Handle head = vm.self.handle(0);
    for (int i = 0; i < length; i++) {
      long node = vm.newNode(i);
      vm.model.putRef(node, vm.right, head.oop);
      head.set(node);
    }
    vm.collect(true);
    int expected = length;
    for (long node = head.oop; node != 0 && vm.valueOf(node) == expected - 1; expected--) {
      node = vm.model.getRef(node, vm.right);
    }
    assertThat(expected).isZero();
  }

  @Test
  void bulkCopiesIntoOldObjectsAreRemembered() {
    Handle old = vm.self.handle(vm.heap.allocateArray(vm.self, vm.objects, 1000));
    Handle clone = vm.self.handle(vm.heap.allocateArray(vm.self, vm.objects, 1000));
    vm.collect(true);
    for (int i = 0; i < 300; i++) {
      long node = vm.newNode(i);
      vm.model.putElement(old.oop, i, node);
    }
    vm.model.copyElements(old.oop, 0, old.oop, 299, 300);
    vm.heap.copyBody(old.oop, clone.oop);
    vm.collect(false);
    for (int i = 0; i < 300; i++) {
      assertThat(vm.valueOf(vm.model.getElement(old.oop, 299 + i))).isEqualTo(i);
      assertThat(vm.valueOf(vm.model.getElement(clone.oop, 299 + i))).isEqualTo(i);
    }
  }

  @Test
  void reusedMemoryIsZero() {
    for (int round = 0; round < 60; round++) {
      int length = round % 2 == 0 ? 7 * MB + round : MB - round;
      long array = vm.heap.allocateArray(vm.self, vm.bytes, length);
      int dirty = 0;
      for (int i = length - 1; i >= 0; i -= 509) {
        long address = vm.model.elementAddress(array, BasicType.BYTE, i);
        dirty |= UNSAFE.getByte(address);
        UNSAFE.putByte(address, (byte) 1);
      }
      assertThat(dirty).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 20_000, 3_000_000})
  @Tag("generational")
  void nearlyAllOfTheLimitHoldsLiveDataAndExhaustionIsPrompt(int size) {
    assertThat(vm.heap.allocateArray(vm.self, vm.objects, Integer.MAX_VALUE)).isZero();
    for (int round = 0; round < 2; round++) {
      long pausesBefore = vm.heap.youngCollections() + vm.heap.fullCollections();
      Handle chain = vm.fill(size);
      assertThat(vm.heap.usedBytes()).isBetween(LIMIT * 97L / 100 - size, (long) LIMIT);
      assertThat(vm.heap.committedBytes()).isBetween(vm.heap.usedBytes(), (long) LIMIT);
      assertThat(vm.heap.youngCollections() + vm.heap.fullCollections() - pausesBefore)
          .isLessThan(20);
      assertThat(vm.heap.allocateArray(vm.self, vm.bytes, 100_000))
          .as("room to report")
          .isNotZero();
      chain.set(0);
    }
    assertThat(vm.heap.allocateArray(vm.self, vm.bytes, LIMIT * 9 / 10)).isNotZero();
  }

  @Test
  void theHeapFollowsTheLiveDataAndNotTheLimit() {
    try (TestVm roomy = new TestVm(6L << 30)) {
      assertThat(roomy.heap.committedBytes())
          .isLessThanOrEqualTo((roomy.isGenerational ? 8L : 16L) * MB);
      for (int i = 0; i < 50; i++) {
        roomy.heap.allocateArray(roomy.self, roomy.bytes, 10 * MB);
      }
      assertThat(roomy.heap.committedBytes()).isLessThan(64 * MB);
    }
  }

  @Test
  @Tag("generational")
  void stressCountsEveryAllocationAndPoisonsWhatItFrees() {
    try (TestVm stressed = new TestVm(new HeapOptions(LIMIT, 0, 10))) {
      long stale = stressed.newNode(7);
      for (int i = 1; i < 320; i++) {
        stressed.newNode(7);
      }
      assertThat(stressed.heap.youngCollections()).isEqualTo(30);
      assertThat(stressed.heap.fullCollections()).isEqualTo(2);
      assertThat(stressed.valueOf(stale)).isEqualTo(0xbdbdbdbd);
      stressed.self.handle(stale);
      assertThatThrownBy(() -> stressed.heap.collectYoung(stressed.self))
          .hasMessageContaining("held by a root, is not in allocated memory");
    }
  }

  @Test
  @Tag("generational")
  void verificationFindsAMissedBarrier() {
    Handle old = vm.heldNode(1);
    vm.collect(true);
    long young = vm.newNode(2);
    vm.model.storeSlot(vm.model.address(old.oop, vm.left), young);
    assertThatThrownBy(() -> vm.heap.verify(vm.self))
        .hasMessageContainingAll("Node", "no card mark");
  }
}
