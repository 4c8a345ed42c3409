package dev.mortise.core.compiler;

import org.objectweb.asm.Opcodes;

/**
 * Makes the host take the frame's address for a new value. Otherwise it sees what each slot holds
 * after a loop, and so keeps the values that were parked there in registers all along.
 */
final class FreshFrame extends Node {
  FreshFrame() {
    super(null, Effect.ORDERED);
  }

  @Override
  void emit(CodeWriter out) {
    out.pushFrameAddress(0);
    // The host cannot know that the poll word, an address or 0, is never negative.
    out.pushSelf();
    out.invoke(HostCalls.POLL_WORD);
    out.pushInt(Long.SIZE - 1);
    out.code.visitInsn(Opcodes.LUSHR);
    out.code.visitInsn(Opcodes.LXOR);
    out.setFrameAddress();
  }
}
