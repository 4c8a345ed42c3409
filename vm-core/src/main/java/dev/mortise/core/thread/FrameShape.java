package dev.mortise.core.thread;

import dev.mortise.heap.klass.KlassMethod;
import dev.mortise.heap.oop.OopVisitor;

/** Decodes the frames of one piece of code. A position is whatever that code put in its sites. */
public interface FrameShape {
  /** Receives the method activations on a stack, newest first. */
  interface ActivationVisitor {
    /**
     * Returns false to end the walk.
     *
     * @param bci the current instruction, or -1 in a native method
     * @param fp where the activation's frame starts
     */
    boolean visit(KlassMethod method, int bci, long fp);
  }

  /** The distance from the frame's start to that of its callee. */
  int frameBytes(int position);

  /** Offers each live reference of the frame once. Lock records are the thread's business. */
  void visitOops(long fp, int position, OopVisitor visitor);

  /**
   * Shows the frame's activations, innermost first; returns false if the visitor ended the walk.
   */
  boolean visitActivations(long fp, int position, ActivationVisitor visitor);
}
