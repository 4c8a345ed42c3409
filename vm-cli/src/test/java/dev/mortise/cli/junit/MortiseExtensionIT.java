package dev.mortise.cli.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

@Timeout(600)
class MortiseExtensionIT {
  private int count;

  @BeforeEach
  void startAtTen() {
    count = 10;
  }

  @UnderEachLock("fair")
  void runsOnMortiseAfterItsSetUp() {
    assertTrue(System.getProperty("java.vm.name").startsWith("Mortise"));
    assertEquals(10, count);
  }

  @Explore
  @ExtendWith(MustLoseAnUpdate.class)
  void findsALostUpdate() throws InterruptedException {
    Thread other = new Thread(() -> count++);
    other.start();
    count++;
    other.join();
    assertEquals(12, count);
  }

  /** Turns the expected report into a pass, and a pass into a failure. */
  static final class MustLoseAnUpdate
      implements TestExecutionExceptionHandler,
          org.junit.jupiter.api.extension.AfterTestExecutionCallback {
    private String report = "";

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) {
      report = failure.getMessage();
    }

    @Override
    public void afterTestExecution(ExtensionContext context) {
      assertTrue(
          report.contains("expected: <12> but was: <11>")
              && report.contains("@Explore(replay = \"v1-"),
          report);
    }
  }
}
