package dev.mortise.heap.gc;

import static dev.mortise.heap.TestVm.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.HeapOptions;
import dev.mortise.heap.TestThread;
import dev.mortise.heap.TestVm;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

class RandomGraphTest {
  @Property(seed = "4", tries = 20, shrinking = ShrinkingMode.OFF)
  void graphsSurviveAnyOrderOfCollections(@ForAll Random random) {
    try (TestVm vm = new TestVm(4 * MB)) {
      ShadowGraph graph = new ShadowGraph(vm, vm.self, random);
      for (int round = 0; round < 25; round++) {
        for (int steps = random.nextInt(1500); steps > 0; steps--) {
          graph.step();
        }
        vm.collect(random.nextInt(6) == 0);
        graph.assertSameGraph();
      }
    }
  }

  @Property(seed = "5", tries = 8, shrinking = ShrinkingMode.OFF)
  void graphsSurviveStress(
      @ForAll Random random, @ForAll @IntRange(min = 1, max = 40) int interval) {
    try (TestVm vm = new TestVm(new HeapOptions(4 * MB, 0, interval))) {
      ShadowGraph graph = new ShadowGraph(vm, vm.self, random);
      for (int step = 0; step < 150 * interval; step++) {
        graph.step();
      }
      graph.assertSameGraph();
      assertThat(vm.heap.fullCollections()).isPositive();
    }
  }

  @Property(seed = "6", tries = 3, shrinking = ShrinkingMode.OFF)
  void graphsSurviveOtherThreadsCollections(@ForAll Random seeds) throws Exception {
    try (TestVm vm = new TestVm(16 * MB)) {
      vm.self.enterBlocked();
      List<FutureTask<Void>> tasks = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        Random random = new Random(seeds.nextLong());
        Thread.Builder builder = i % 2 == 0 ? Thread.ofVirtual() : Thread.ofPlatform().daemon();
        tasks.add(
            TestThread.blocked(vm.safepoints).start(builder, self -> churn(vm, self, random)));
      }
      for (FutureTask<Void> task : tasks) {
        task.get(60, TimeUnit.SECONDS);
      }
      assertThat(vm.isGenerational ? vm.heap.youngCollections() : vm.heap.fullCollections())
          .isPositive();
    }
  }

  private static void churn(TestVm vm, TestThread self, Random random) {
    ShadowGraph graph = new ShadowGraph(vm, self, random);
    for (int step = 1; step <= 30_000; step++) {
      graph.step();
      vm.heap.allocateArray(self, vm.bytes, step % 5000 == 0 ? 3 * MB / 2 : 500);
    }
    graph.assertSameGraph();
  }
}
