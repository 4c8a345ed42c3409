package dev.mortise.core.compiler;

import dev.mortise.core.code.RegisterCode;
import org.jspecify.annotations.Nullable;

/**
 * An instruction of the compiled method or of one inlined into it.
 *
 * @param frameOffset where the interpreter would have that method's frame, from the compiled one's
 * @param caller the call that was inlined
 */
record Position(RegisterCode code, int pc, int frameOffset, @Nullable Position caller) {
  int frameEnd() {
    return frameOffset + code.frameBytes;
  }

  /** Whether this frame or one around it has a handler for what is thrown here. */
  boolean isCovered() {
    return !code.handlersAt(pc).isEmpty() || (caller != null && caller.isCovered());
  }
}
