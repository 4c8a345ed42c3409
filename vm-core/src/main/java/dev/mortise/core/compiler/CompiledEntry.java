package dev.mortise.core.compiler;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.thread.JavaThread;
import org.jspecify.annotations.Nullable;

/** The superclass of generated code, with the ways in which that code calls for help. */
abstract class CompiledEntry extends Entry {
  private static final int HOST_COMPILES_AFTER = 257;

  /** Above any stack's limit. */
  private static final long NO_FRAME = Long.MAX_VALUE / 2;

  /** Set once, before the entry is published. */
  @SuppressWarnings("NullAway.Init")
  CompiledCode code;

  /**
   * Calls the code until the host compiles it. In the host's interpreter each raw access is a
   * native call, and the code would be ten times slower than Mortise's own interpreter.
   */
  final void warmUp(JavaThread anyThread) {
    for (int i = 0; i < HOST_COMPILES_AFTER; i++) {
      invoke(anyThread, NO_FRAME);
    }
  }

  /** Polls, and checks the stack. False makes the code return at once. */
  final boolean enterSlowly(JavaThread self, long fp) {
    if (fp == NO_FRAME) {
      return false;
    }
    if (fp + code.extent > self.stackLimit()) {
      throw code.support.interpreter().stackOverflow(self, fp);
    }
    // Unlike the interpreter's site, this one keeps the code from being freed during the poll.
    anchor(self, fp, CompiledCode.ENTRY_SITE);
    self.poll();
    return true;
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
