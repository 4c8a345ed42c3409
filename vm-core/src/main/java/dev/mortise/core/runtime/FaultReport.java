package dev.mortise.core.runtime;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Activation;
import dev.mortise.core.thread.JavaThread;
import java.io.PrintStream;

/** What a user sees when the VM itself fails. */
final class FaultReport {
  private static final int MAX_FRAMES = 100;

  private FaultReport() {}

  static void print(JavaThread thread, Throwable fault, PrintStream out) {
    out.println("mortise: internal fault in thread \"" + Thread.currentThread().getName() + "\"");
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
