package dev.mortise.core.runtime;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Activation;
import dev.mortise.core.thread.JavaThread;
import java.io.PrintStream;

/** What a user sees when the VM itself fails. */
final class FaultReport {
  private static final int MAX_FRAMES = 100;
  private static final String BUS_ERROR = "unsafe memory access";

  private FaultReport() {}

  static void print(JavaThread thread, Throwable fault, PrintStream out) {
    String where = " in thread \"" + Thread.currentThread().getName() + "\"";
    if (fault instanceof InternalError && String.valueOf(fault.getMessage()).contains(BUS_ERROR)) {
      out.println("mortise: a memory access failed" + where + "; was a mapped file truncated?");
    } else {
      out.println("mortise: internal fault" + where);
    }
    if (fault instanceof GuestThrow thrown) {
      out.println("Uncaught in the VM: " + thrown.className() + ": " + thrown.getMessage());
    }
    fault.printStackTrace(out);
    out.println("Guest stack, as last recorded:");
    for (Activation activation : Activation.of(thread, MAX_FRAMES)) {
      out.println("\tat " + activation);
    }
  }
}
