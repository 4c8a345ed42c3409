package dev.mortise.cli.launch;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;

/** A command's long work, whose results so far are still reported after Ctrl-C. */
public interface Interruptible {
  int EXIT_CODE = 130;
  Duration TIME_TO_REPORT = Duration.ofSeconds(30);

  void work() throws IOException, InterruptedException;

  /** Returns false if a signal cut the work short. The process then waits for the reports. */
  static boolean run(Interruptible job) throws IOException {
    Thread working = Thread.currentThread();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  working.interrupt();
                  Uninterruptibles.joinUninterruptibly(working, TIME_TO_REPORT);
                }));
    try {
      job.work();
      return true;
    } catch (InterruptedException e) {
      System.err.println("mortise: interrupted; these are the results so far");
      return false;
    }
  }
}
