package dev.mortise.sync.locks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.Setup;
import dev.mortise.sync.Stage;
import dev.mortise.sync.standalone.StandaloneThread;
import dev.mortise.sync.thread.LockRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Random scripts for three threads, played in turn and compared with a table of hold counts. */
class ScriptPropertiesTest {
  private static final int THREADS = 3;
  private static final int OBJECTS = 12;

  enum Action {
    ENTER,
    EXIT,
    HASH,
    WAIT,
    NOTIFY,
    DEFLATE,
    YOUNG_COLLECTION,
    FULL_COLLECTION,
    REPLACE_THREAD
  }

  record Step(Action action, int thread, int object) {}

  @Provide
  Arbitrary<Setup> strategies() {
    return Arbitraries.of(Setup.all());
  }

  @Provide
  Arbitrary<List<Step>> scripts() {
    List<Action> weighted = new ArrayList<>(List.of(Action.values()));
    weighted.addAll(Collections.nCopies(20, Action.ENTER));
    weighted.addAll(Collections.nCopies(20, Action.EXIT));
    Arbitrary<Action> actions =
        Arbitraries.integers()
            .between(0, weighted.size() - 1)
            .withDistribution(net.jqwik.api.RandomDistribution.uniform())
            .map(weighted::get);
    return Combinators.combine(
            actions,
            Arbitraries.integers().between(0, THREADS - 1),
            Arbitraries.integers().between(0, OBJECTS - 1))
        .as(Step::new)
        .list()
        .ofMinSize(100)
        .ofMaxSize(300);
  }

  @Property(tries = 110, seed = "17")
  void everyStrategyAgreesWithTheModel(
      @ForAll("strategies") Setup setup, @ForAll("scripts") List<Step> script) {
    org.junit.jupiter.api.Assertions.assertTimeoutPreemptively(
        Duration.ofSeconds(30),
        () -> {
          try (Stage stage = setup.stage(3)) {
            Model model = new Model(stage);
            script.forEach(model::play);
            model.finish();
          }
        });
  }

  private static final class Model {
    private final Stage stage;
    private final List<Handle> objects;
    private final StandaloneThread[] threads = new StandaloneThread[THREADS];
    private final int[] owners = new int[OBJECTS];
    private final int[] holds = new int[OBJECTS];
    private final int[] hashes = new int[OBJECTS];

    Model(Stage stage) {
      this.stage = stage;
      this.objects = stage.newObjects(OBJECTS);
      Arrays.setAll(threads, _ -> stage.vm.newThread());
    }

    void play(Step step) {
      if (step.action() == Action.REPLACE_THREAD) {
        end(step.thread());
        threads[step.thread()] = stage.vm.newThread();
      } else {
        threads[step.thread()].run(() -> act(step.action(), step.thread(), step.object()));
      }
      int which = step.object();
      assertThat(stage.vm.locks().owner(objects.get(which).oop()))
          .isSameAs(holds[which] == 0 ? null : threads[owners[which]]);
    }

    void finish() {
      for (int thread = 0; thread < THREADS; thread++) {
        end(thread);
      }
      for (int which = 0; which < OBJECTS; which++) {
        Stage.touch(stage.main, objects.get(which));
        checkHash(which, stage.hash(objects.get(which)));
      }
    }

    private void act(Action action, int thread, int which) {
      StandaloneThread self = threads[thread];
      Handle obj = objects.get(which);
      Locks locks = stage.vm.locks();
      boolean mine = holds[which] > 0 && owners[which] == thread;
      switch (action) {
        case ENTER -> {
          if (mine || holds[which] == 0) {
            self.enter(obj);
            owners[which] = thread;
            holds[which]++;
          } else {
            assertThat(locks.tryEnter(self, obj.oop(), self.framesLimit() - LockRecord.BYTES))
                .isFalse();
          }
        }
        case EXIT -> {
          assertThat(locks.tryExit(self, obj.oop(), 0) || locks.exit(self, obj.oop(), 0))
              .isEqualTo(mine);
          holds[which] -= mine ? 1 : 0;
        }
        case HASH -> checkHash(which, self.hash(obj));
        case WAIT ->
            assertThat(self.await(obj, 1))
                .isEqualTo(mine ? WaitResult.RETURNED : WaitResult.NOT_OWNER);
        case NOTIFY -> assertThat(self.notify(obj, false)).isEqualTo(mine);
        case DEFLATE -> self.deflateIdle();
        default -> self.collect(action == Action.FULL_COLLECTION);
      }
    }

    private void checkHash(int which, int hash) {
      if (hashes[which] == 0) {
        hashes[which] = hash;
      }
      assertThat(hash).isPositive().isEqualTo(hashes[which]);
    }

    private void end(int thread) {
      threads[thread].close();
      for (int which = 0; which < OBJECTS; which++) {
        if (owners[which] == thread) {
          holds[which] = 0;
        }
      }
    }
  }
}
