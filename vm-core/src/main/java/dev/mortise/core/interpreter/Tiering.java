package dev.mortise.core.interpreter;

import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.thread.JavaThread;
import org.jspecify.annotations.Nullable;

/**
 * Decides what becomes of hot code. The interpreter calls it when one of a method's budgets runs
 * out.
 */
public interface Tiering {
  /** Never compiles. */
  Tiering NONE =
      new Tiering() {
        @Override
        public void translated(RegisterCode code) {
          code.cells.setCallBudget(Integer.MAX_VALUE);
          code.cells.setLoopBudget(Integer.MAX_VALUE);
        }

        @Override
        public void callsAreHot(JavaThread self, RegisterCode code) {
          translated(code);
        }

        @Override
        public @Nullable Entry loopIsHot(JavaThread self, RegisterCode code, int target) {
          translated(code);
          return null;
        }
      };

  /** An instruction has failed in the interpreter. The thread is anchored across it. */
  default void raised(JavaThread self, RegisterCode code, int pc, GuestThrow thrown) {}

  /** Gives a new method its budgets. Must not reach a safepoint. */
  void translated(RegisterCode code);

  /**
   * Renews the call budget. If the method's entry has changed on return, the current call continues
   * there. The thread is anchored before the method's first instruction.
   */
  void callsAreHot(JavaThread self, RegisterCode code);

  /**
   * Renews the loop budget. A result takes over the running frame at {@code target}, and finishes
   * the method or {@linkplain JavaThread#handBack hands the frame back}. The thread is anchored.
   */
  @Nullable Entry loopIsHot(JavaThread self, RegisterCode code, int target);
}
