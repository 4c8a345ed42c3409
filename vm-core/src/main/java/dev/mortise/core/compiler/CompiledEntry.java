package dev.mortise.core.compiler;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.thread.JavaThread;
import org.jspecify.annotations.Nullable;

/** The superclass of generated code, with the ways in which that code calls for help. */
abstract class CompiledEntry extends Entry {
  /** Set once, before the entry is published. */
  @SuppressWarnings("NullAway.Init")
  CompiledCode code;

  final void enterSlowly(JavaThread self, long fp) {
    if (fp + code.extent > self.stackLimit()) {
      throw code.support.interpreter().stackOverflow(self, fp);
    }
    // Unlike the interpreter's site, this one keeps the code from being freed during the poll.
    anchor(self, fp, CompiledCode.ENTRY_SITE);
    self.poll();
  }

  final void anchor(JavaThread self, long fp, int site) {
    self.anchor(fp + code.frameBytes(site), code.site(site));
  }

  /** Static, because a handler finds the exception lowest on its operand stack. */
  static void makePending(
      GuestThrow thrown, CompiledEntry entry, JavaThread self, long fp, int site) {
    entry.anchor(self, fp, site);
    entry.code.support.vm().throwables().makePending(self, thrown);
  }

  /** Finishes the method in the interpreter. */
  static long leave(
      @Nullable GuestThrow thrown, CompiledEntry entry, JavaThread self, long fp, int exit) {
    return entry.code.leave(self, fp, exit, thrown);
  }
}
