package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import org.jspecify.annotations.Nullable;

/** A call of VM code that reaches no safepoint. Its inputs are the receiver and the arguments. */
class HostCall extends Node {
  private final HostMember member;

  HostCall(HostMember member, @Nullable Kind kind, Effect effect, Node... inputs) {
    super(kind, effect, inputs);
    this.member = member;
  }

  /** Whether the other calls the same with the same values. */
  boolean repeats(HostCall other) {
    boolean same = member.equals(other.member);
    for (int i = 0; same && i < inputs.length; i++) {
      same = inputs[i].equals(other.inputs[i]) || Constant.haveSameBits(inputs[i], other.inputs[i]);
    }
    return same;
  }

  void pushInputs(CodeWriter out) {
    out.pushAll(inputs, 0);
  }

  @Override
  final void emit(CodeWriter out) {
    pushInputs(out);
    if (state == null) {
      out.invoke(member);
    } else {
      // The interpreter repeats a call that throws, and so makes the exception in the right frame.
      out.invoke(member, out.exits.catching(state, ExitReason.RARE));
    }
    if (kind != null) {
      out.define(this);
    }
  }
}
