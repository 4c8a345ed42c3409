package dev.mortise.sync.locks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.Setup;
import dev.mortise.sync.Stage;
import dev.mortise.sync.StageTest;
import dev.mortise.sync.standalone.StandaloneThread;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real threads do everything at once, with so few monitors that deflation never stops. */
@ParameterizedClass(name = "{0}")
@MethodSource("dev.mortise.sync.Setup#all")
class ContentionTest extends StageTest {
  private static final int THREADS = 6;
  private static final int STEPS = Integer.getInteger("mortise.steps", 4_000);

  ContentionTest(Setup setup) {
    super(setup.stage(2));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noIncrementAndNoHashIsLost(boolean virtual) {
    List<Handle> objects = stage.newObjects(48);
    Map<Integer, Integer> hashes = new ConcurrentHashMap<>();
    List<Stage.Started> workers = new ArrayList<>();
    for (int seed = 0; seed < THREADS; seed++) {
      Random random = new Random(seed);
      workers.add(
          stage.start(
              virtual ? Thread.ofVirtual() : Thread.ofPlatform().daemon(),
              self -> {
                for (int i = 0; i < STEPS; i++) {
                  int which = random.nextInt(1 + random.nextInt(objects.size()));
                  Handle chosen = objects.get(which);
                  self.holding(
                      chosen,
                      () -> {
                        disturb(self, chosen, random);
                        self.increment(chosen);
                      });
                  if (random.nextInt(50) == 0) {
                    int other = random.nextInt(objects.size());
                    int hash = self.hash(objects.get(other));
                    assertThat(hashes.computeIfAbsent(other, _ -> hash)).isEqualTo(hash);
                  }
                }
              }));
    }
    workers.forEach(Stage.Started::join);
    assertThat(objects.stream().mapToInt(stage::count).sum()).isEqualTo(THREADS * STEPS);
  }

  private void disturb(StandaloneThread self, Handle held, Random random) {
    int dice = random.nextInt(2_000);
    if (dice == 0) {
      self.collect(random.nextInt(4) == 0);
    } else if (dice < 10) {
      self.await(held, 1 + random.nextInt(50_000));
    } else if (dice < 20) {
      int before = self.get(held, 0);
      stage.vm.parts().parking().park(self, 1);
      assertThat(self.get(held, 0)).isEqualTo(before);
    } else if (dice < 60) {
      self.deflateIdle();
    } else if (dice < 200) {
      self.notify(held, dice % 2 == 0);
    } else if (dice < 400) {
      self.holding(held, () -> {});
    }
  }
}
