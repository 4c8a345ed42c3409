package dev.mortise.sync.fair;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.sync.Stage;
import dev.mortise.sync.StageTest;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairMutexTest extends StageTest {
  FairMutexTest() {
    super(new Stage("fair"));
  }

  @Test
  void theReleasingThreadGoesBehindThoseThatQueued() {
    List<Integer> order = new CopyOnWriteArrayList<>();
    List<Stage.Started> queued =
        Stream.of(0, 1, 2, 3).map(id -> stage.startWaiter(obj, _ -> order.add(id))).toList();
    main.run(
        () -> {
          main.holding(obj, () -> main.notify(obj, true));
          main.holding(obj, () -> order.add(4));
        });
    queued.forEach(Stage.Started::join);
    assertThat(order).containsExactly(0, 1, 2, 3, 4);
  }
}
