package dev.mortise.heap.gc;

import static dev.mortise.heap.TestVm.MB;
import static dev.mortise.heap.memory.Memory.UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.heap.HeapOptions;
import dev.mortise.heap.Layouts;
import dev.mortise.heap.TestVm;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Layout;
import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.MarkWord;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The layouts other than the default one, in memory and under the collectors. */
class LayoutsTest {
  private static TestVm vm(Layout layout) {
    return new TestVm(new HeapOptions(8 * MB, 0, 0, layout));
  }

  @ParameterizedTest
  @CsvSource({"wide, direct", "classic32, direct", "compact, direct", "classic64, handle"})
  void graphsSurviveCollectionsAndStress(String header, String references) {
    for (int stress : new int[] {0, 25}) {
      try (TestVm vm =
          new TestVm(new HeapOptions(8 * MB, 0, stress, Layouts.named(header, references)))) {
        Random random = new Random(7);
        ShadowGraph graph = new ShadowGraph(vm, vm.self, random);
        for (int round = 0; round < 20; round++) {
          for (int step = 0; step < 500; step++) {
            graph.step();
          }
          vm.collect(random.nextInt(6) == 0);
          graph.assertSameGraph();
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "classic64, 12, 16, 16, 16, 24",
    "wide,      16, 20, 24, 24, 40",
    "classic32,  8, 12, 16, 12, 24",
    "compact,    8, 12, 16, 12, 24"
  })
  void sizes(String header, int fields, int bytes, int longs, int references, int node) {
    try (TestVm vm = vm(Layouts.named(header, "direct"))) {
      assertThat(vm.value).isEqualTo(fields);
      assertThat(vm.model.arrayBase(BasicType.BYTE)).isEqualTo(bytes);
      assertThat(vm.model.arrayBase(BasicType.LONG)).isEqualTo(longs);
      assertThat(vm.model.arrayBase(BasicType.OBJECT)).isEqualTo(references);
      assertThat(vm.heap.sizeOf(vm.newNode(0))).isEqualTo(node);
    }
  }

  @Test
  void aWideObjectHoldsPlainAddresses() {
    try (TestVm vm = vm(Layout.Wide.INSTANCE)) {
      long node = vm.newNode(0);
      vm.model.putRef(node, vm.left, node);
      assertThat(UNSAFE.getLong(node + 8))
          .isEqualTo(vm.klasses.space().prototypeMarkAddress(vm.node.id()));
      assertThat(UNSAFE.getLong(node + vm.left)).isEqualTo(node);
    }
  }

  @Test
  void oneWordHoldsMarkAndKlass() {
    try (TestVm narrow = vm(Layout.Classic32.INSTANCE);
        TestVm compact = vm(Layout.Compact.INSTANCE)) {
      assertThat(UNSAFE.getLong(narrow.newNode(0))).isEqualTo((long) narrow.node.id() << 32 | 1);
      assertThat(UNSAFE.getLong(compact.newNode(0))).isEqualTo((long) compact.node.id() << 42 | 1);
    }
  }

  @Test
  void marksHaveHotSpotsBits() {
    assertThat(MarkFormat.COMPACT.withHash(MarkWord.UNLOCKED, 0x7d4991ad))
        .isEqualTo(0x3ea4c8d6801L);
    MarkFormat narrow = MarkFormat.CLASSIC32;
    assertThat(narrow.withHash(MarkWord.UNLOCKED, -1)).isEqualTo(0xffffff81L);
    assertThat(narrow.withEpoch(narrow.threadBits((1 << 23) - 1), 2)).isEqualTo(0xffffff00L);
    assertThat(narrow.toHash(1 << 25)).isEqualTo(0xBAD);
  }

  @Test
  void aCollectionChangesHandlesAndNoReference() {
    try (TestVm vm = vm(Layout.Handles.INSTANCE)) {
      Handle parent = vm.heldNode(1);
      long child = vm.newNode(2);
      vm.model.putRef(parent.oop, vm.left, child);
      for (boolean full : new boolean[] {false, true}) {
        long body = UNSAFE.getLong(child);
        vm.collect(full);
        assertThat(vm.model.getRef(parent.oop, vm.left)).isEqualTo(child);
        assertThat(UNSAFE.getLong(child)).isNotEqualTo(body);
        assertThat(UNSAFE.getInt(UNSAFE.getLong(child) + vm.value)).isEqualTo(2);
        assertThat(UNSAFE.getLong(child + 8))
            .isEqualTo(vm.klasses.space().prototypeMarkAddress(vm.node.id()));
      }
    }
  }

  @Test
  void theHandlesOfTheDeadAreUsedAgain() {
    try (TestVm vm = vm(Layout.Handles.INSTANCE)) {
      long first = vm.newNode(0);
      Handle weak = vm.heap.weakHandle(first);
      long highest = first;
      for (int i = 0; i < 3_000_000; i++) {
        highest = Math.max(highest, vm.newNode(i));
      }
      assertThat(weak.oop).isZero();
      assertThat(highest - first).isLessThan(8 * MB);
    }
  }

  @Test
  void whatCannotBeBuiltIsRefusedByName() {
    assertThatThrownBy(() -> Layouts.named("compact", "handle"))
        .hasMessageContainingAll("--references=handle", "--header=compact");
    assertThatThrownBy(() -> Layouts.named("narrow", "direct"))
        .hasMessageContainingAll("'narrow'", "classic32");
    assertThatThrownBy(() -> new HeapOptions(40L << 30, 0, 0, Layout.Compact.INSTANCE))
        .hasMessageContaining("--header=wide");
  }

  /** The ballast is never touched, but the collector's tables for it take over a gigabyte. */
  @Test
  @EnabledIfSystemProperty(named = "mortise.hugeHeap", matches = "true")
  void aWideHeapHoldsMoreThan32Gigabytes() {
    HeapOptions options = new HeapOptions(40L << 30, 40L << 30, 0, Layout.Wide.INSTANCE);
    try (TestVm vm = new TestVm(options, "generational")) {
      for (int i = 0; i < 17; i++) {
        vm.self.handle(vm.heap.allocateArray(vm.self, vm.bytes, Integer.MAX_VALUE));
      }
      Handle old = vm.heldNode(1);
      vm.collect(true);
      assertThat(old.oop - vm.heap.spaces().getFirst().bottom()).isGreaterThan(32L << 30);
      vm.model.putRef(old.oop, vm.left, vm.newNode(2));
      vm.collect(false);
      assertThat(vm.valueOf(vm.model.getRef(old.oop, vm.left))).isEqualTo(2);
    }
  }
}
