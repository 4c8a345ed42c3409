package dev.mortise.stress.guest;

import dev.mortise.stress.check.CheckLoop;
import dev.mortise.stress.check.JcstressCheck;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;

/** Runs the named JCStress tests of its class path. Mortise runs this as a guest program. */
public final class GuestWorker {
  private static final int STRIDE = 256;

  private GuestWorker() {}

  public static void main(String[] arguments) {
    CheckLoop.run(arguments, name -> new JcstressCheck(name, STRIDE, GuestWorker::threadDump));
  }

  private static String threadDump() {
    StringBuilder dump = new StringBuilder();
    for (ThreadInfo thread : ManagementFactory.getThreadMXBean().dumpAllThreads(true, false)) {
      dump.append(thread);
    }
    return dump.toString();
  }
}
