package dev.mortise.heap.safepoint;

/** Unwinds a thread whose VM has exited. The thread is blocked and must not touch the heap. */
public final class VmHalted extends Error {
  private static final long serialVersionUID = 1;

  public VmHalted() {
    super("The VM has halted", null, false, false);
  }
}
