package dev.mortise.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.heap.VmConfigurationException;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.sync.standalone.StandaloneThread;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the 32-bit and the compact mark change about locking. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HeadersTest {
  private static Stage stage(String lock, String header) {
    return new Setup(lock, header, "direct").stage(1 << 15);
  }

  @ParameterizedTest
  @CsvSource({
    "biased, compact",
    "lightweight, compact",
    "fair, compact",
    "adaptive, compact",
    "adaptive, classic32"
  })
  void aStrategyThatDoesNotFitIsRefused(String lock, String header) {
    assertThatThrownBy(() -> stage(lock, header).close())
        .rootCause()
        .isInstanceOf(VmConfigurationException.class)
        .hasMessageContainingAll("'" + lock + "'", "--header=" + header);
  }

  @Test
  void aCompactMarkKeepsAllButItsTagWhileItHasAMonitor() {
    try (Stage stage = stage("heavyweight", "compact")) {
      Handle obj = stage.newObject();
      long inflated = Stage.touch(stage.main, obj);
      long unlocked =
          MarkFormat.COMPACT.withKlass(
              MarkFormat.COMPACT.withHash(MarkWord.UNLOCKED, stage.hash(obj)), stage.klass.id());
      assertThat(inflated).isEqualTo(MarkWord.withTag(unlocked, MarkWord.INFLATED_TAG));
      stage.main.run(stage.main::deflateIdle);
      assertThat(stage.mark(obj)).isEqualTo(unlocked);
    }
  }

  @Test
  void objectsWithOneHashHaveMonitorsOfTheirOwn() {
    try (Stage stage = stage("heavyweight", "compact")) {
      List<Handle> twins = stage.newObjects(3);
      for (Handle twin : twins) {
        stage.main.seedHashes(1);
        Stage.touch(stage.main, twin);
      }
      assertThat(stage.hash(twins.getFirst())).isEqualTo(stage.hash(twins.getLast()));
      stage.vm.heap().release(twins.get(1));
      stage.collect(false);
      stage.enter(twins.getFirst());
      stage.start(self -> self.holding(twins.getLast(), () -> {})).join();
      stage.exit(twins.getFirst());
      assertThat(stage.monitorsInUse()).isEqualTo(2);
    }
  }

  @Test
  void aStackBeyondThe32BitMarksReachUsesMonitors() {
    try (Stage stage = stage("biased", "classic32")) {
      assertThat(stage.vm.parts().stacks().allocate(4L << 30)).isNotNull();
      StandaloneThread far = stage.vm.newThread();
      Handle revokedWhileHeld = stage.newObject();
      far.run(() -> far.enter(revokedWhileHeld));
      int hash = stage.hash(revokedWhileHeld);
      assertThat(MarkWord.isInflated(stage.mark(revokedWhileHeld))).isTrue();
      far.run(() -> far.exit(revokedWhileHeld));
      Stage.touch(stage.main, revokedWhileHeld);
      assertThat(stage.hash(revokedWhileHeld)).isEqualTo(hash).isBetween(1, 1 << 25);

      Handle unbiased = stage.newObject();
      stage.hash(unbiased);
      assertThat(MarkWord.isStackLocked(Stage.touch(stage.main, unbiased))).isTrue();
      assertThat(MarkWord.isInflated(Stage.touch(far, unbiased))).isTrue();
    }
  }
}
