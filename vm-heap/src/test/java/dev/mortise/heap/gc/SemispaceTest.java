package dev.mortise.heap.gc;

import static dev.mortise.heap.TestVm.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.HeapOptions;
import dev.mortise.heap.TestVm;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkWord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only the semispace collector promises. The other tests of this package also run on it. */
@Timeout(60)
class SemispaceTest {
  private static final int HALF = 8 * MB;

  private static TestVm semispace(int gcStress) {
    return new TestVm(new HeapOptions(2 * HALF, 0, gcStress), "semispace");
  }

  @Test
  void everyCollectionMovesAnObjectWithItsMarkAndStressPoisonsTheOldPlace() {
    try (TestVm vm = semispace(1000)) {
      Handle node = vm.heldNode(7);
      long locked = MarkWord.stackLocked(0x1000);
      vm.model.setMark(node.oop, locked);
      for (int round = 0; round < 3; round++) {
        long stale = node.oop;
        vm.collect(false);
        assertThat(vm.valueOf(stale)).isEqualTo(0xbdbdbdbd);
        assertThat(vm.valueOf(node.oop)).isEqualTo(7);
        assertThat(vm.model.mark(node.oop)).isEqualTo(locked);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 20_000, 3_000_000})
  void halfOfTheLimitHoldsLiveDataAndExhaustionLeavesRoomToReport(int size) {
    try (TestVm vm = semispace(0)) {
      assertThat(vm.heap.maxBytes()).isEqualTo(HALF);
      assertThat(vm.heap.allocateArray(vm.self, vm.objects, Integer.MAX_VALUE)).isZero();
      for (int round = 0; round < 2; round++) {
        long collectionsBefore = vm.heap.fullCollections();
        Handle chain = vm.fill(size);
        assertThat(vm.heap.usedBytes()).isBetween(HALF * 96L / 100 - size, (long) HALF);
        assertThat(vm.heap.fullCollections() - collectionsBefore).isLessThan(10);
        assertThat(vm.heap.allocateArray(vm.self, vm.bytes, 30_000)).isNotZero();
        chain.set(0);
      }
      assertThat(vm.heap.allocateArray(vm.self, vm.bytes, HALF * 9 / 10)).isNotZero();
    }
  }
}
