package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/**
 * Yields its first input, the result of a fast path, unless that is 0. Then it calls the VM with
 * the other inputs, and only then are references spilled.
 */
final class SlowPath extends Node {
  private final HostMember member;

  SlowPath(HostMember member, @Nullable Kind kind, Effect effect, Node... inputs) {
    super(kind, effect, inputs);
    this.member = member;
  }

  boolean isPoll() {
    return member.equals(HostCalls.POLL);
  }

  @Override
  void emit(CodeWriter out) {
    Node fast = inputs[0];
    Label done = new Label();
    if (kind != null) {
      out.push(fast);
      out.define(this);
    }
    Comparison.NE.emitJump(out, fast, Constant.zero(fast.valueKind()), done);
    if (safepoint == null) {
      out.pushAll(inputs, 1);
      out.invoke(member);
      keepResult(out);
    } else {
      emitAtSafepoint(out);
    }
    out.place(done);
  }

  private void emitAtSafepoint(CodeWriter out) {
    Spills.Snapshot fastPath = out.spills.snapshot();
    out.spills.save(this, true);
    out.pushSite(out.siteOf(this));
    out.invoke(HostCalls.ANCHOR);
    out.pushAll(inputs, 1);
    out.spills.objectsMayHaveMoved(this);
    out.invoke(member, state == null ? null : out.exits.catching(state, ExitReason.UNWINDING));
    keepResult(out);
    out.spills.rejoin(this, fastPath);
  }

  private void keepResult(CodeWriter out) {
    if (kind != null) {
      out.define(this);
    }
  }
}
