package dev.mortise.core.code;

import dev.mortise.core.meta.Method;
import dev.mortise.core.thread.JavaThread;
import java.util.BitSet;

/** Lets a tool mark places in the code as it is translated. No method may reach a safepoint. */
public interface Probes {
  Probes NONE = new Probes() {};

  /** The largest number that an instruction has room for. */
  int LAST_LOCK_SITE = (1 << 23) - 1;

  /** What a thread finds in its {@code lockSite} as it takes the lock here; 0 to mark nothing. */
  default int lockSite(Method method, int bci) {
    return 0;
  }

  /** The instructions before which the method stops. Such a method must not be compiled. */
  default BitSet breakpoints(Method method) {
    return new BitSet(0);
  }

  /** Whether variables stay live across calls and locks for as long as they are in scope. */
  default boolean keepsVariables(Method method) {
    return false;
  }

  /** The thread stands anchored at a breakpoint. This one method may reach a safepoint. */
  default void breakpointReached(JavaThread self) {}
}
