package dev.mortise.cli.tool;

import dev.mortise.core.runtime.Vm;

/**
 * Watches one VM. A tool that is also a {@code LockListener} or {@code Probes} is asked as such.
 */
public interface Tool {
  /** The VM exists, and no guest code has run. */
  void attach(Vm vm);

  /** The VM has booted, and the program is about to start. */
  default void start() {}

  /** The VM has halted, and its memory is still there. */
  default void finish() {}
}
