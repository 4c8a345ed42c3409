package dev.mortise.sync;

import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.locks.Locks;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** The base of the tests that play on one {@link Stage}, with one object ready. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class StageTest {
  protected final Stage stage;
  protected final dev.mortise.sync.standalone.StandaloneThread main;
  protected final Locks locks;
  protected final Handle obj;

  protected StageTest(Stage stage) {
    this.stage = stage;
    this.main = stage.main;
    this.locks = stage.vm.locks();
    this.obj = stage.newObject();
  }

  @AfterEach
  final void closeStage() {
    stage.close();
  }
}
