package dev.mortise.core.compiler;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Makes the host take the frame's address for a new value. Otherwise it sees what each slot holds
 * after a loop, and so keeps the values that were parked there in registers all along.
 */
final class FreshFrame extends Node {
  private static final HostMember DISGUISE = HostMember.method(FreshFrame.class, "disguise");

  private static final AtomicLong ZERO = new AtomicLong();

  FreshFrame() {
    super(null, Effect.ORDERED);
  }

  /** Called by generated code. */
  static long disguise(long fp) {
    return fp ^ ZERO.get();
  }

  @Override
  void emit(CodeWriter out) {
    out.pushFrameAddress(0);
    out.invoke(DISGUISE);
    out.setFrameAddress();
  }
}
