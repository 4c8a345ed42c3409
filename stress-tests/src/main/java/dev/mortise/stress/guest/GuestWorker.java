package dev.mortise.stress.guest;

import dev.mortise.stress.check.CheckLoop;
import dev.mortise.stress.check.JcstressCheck;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import org.openjdk.jcstress.infra.runners.SpinLoopStyle;

/** Runs the named JCStress tests of its class path. Mortise runs this as a guest program. */
public final class GuestWorker {
  private static final int STRIDE = 1024;

  private GuestWorker() {}

  public static void main(String[] arguments) {
    long firstId = new Thread(() -> {}).threadId();
    CheckLoop.run(
        arguments,
        name ->
            new JcstressCheck(
                name,
                STRIDE,
                SpinLoopStyle.THREAD_YIELD,
                () -> threadDump(firstId),
                GuestWorker::isDeadlocked));
  }

  private static boolean isDeadlocked() {
    return ManagementFactory.getThreadMXBean().findDeadlockedThreads() != null;
  }

  /** The test's threads, the youngest first: those are its actors. */
  private static String threadDump(long firstId) {
    StringBuilder dump = new StringBuilder();
    for (ThreadInfo thread : ManagementFactory.getThreadMXBean().dumpAllThreads(true, false)) {
      if (thread.getThreadId() > firstId) {
        dump.insert(0, thread);
      }
    }
    return dump.toString();
  }
}
