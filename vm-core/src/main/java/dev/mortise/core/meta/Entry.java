package dev.mortise.core.meta;

import dev.mortise.core.thread.JavaThread;

/** The way into a method: interpreted, compiled or native. */
public abstract class Entry {
  /**
   * Runs the method on the frame at {@code fp}, where the caller has put its site and the
   * arguments. Nothing describes those arguments to the collector until the callee anchors.
   *
   * @return the result as a register would hold it
   * @throws dev.mortise.core.error.GuestThrow if the method completes abruptly
   */
  public abstract long invoke(JavaThread self, long fp);
}
