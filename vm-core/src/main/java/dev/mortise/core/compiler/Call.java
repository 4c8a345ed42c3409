package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import dev.mortise.core.thread.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/**
 * A call that was not inlined. Its first inputs lead to the callee's entry, and the others are the
 * arguments, which go into the callee's frame.
 */
final class Call extends Node {
  /** How to get the entry: a member applied to the operands, or else the only operand itself. */
  record Target(@Nullable HostMember member, List<Node> operands, HostMember invoker) {
    Target(@Nullable HostMember member, List<Node> operands) {
      this(member, operands, HostCalls.INVOKE);
    }
  }

  /** If set, a callee that throws seems to return, with the exception pending. */
  boolean catches;

  private final Target target;

  Call(Target target, @Nullable Kind result, List<Node> arguments) {
    super(result, Effect.BARRIER, concatenate(target.operands(), arguments));
    this.target = target;
  }

  private static Node[] concatenate(List<Node> first, List<Node> second) {
    List<Node> all = new ArrayList<>(first);
    all.addAll(second);
    return all.toArray(new Node[0]);
  }

  @Override
  void emit(CodeWriter out) {
    out.spills.save(this, false);
    int site = out.siteOf(this);
    int callee = out.shape.frameBytes(site);
    List<Node> frame = new ArrayList<>(List.of(new Constant(Kind.LONG, out.shape.site(site))));
    frame.addAll(Arrays.asList(inputs).subList(target.operands().size(), inputs.length));
    if (out.compact) {
      out.writeRow(callee, frame, out::pushBits);
    } else {
      for (int slot = 0; slot < frame.size(); slot++) {
        out.writeFrame(callee + slot * Frame.SLOT_BYTES, frame.get(slot));
      }
    }
    for (Node operand : target.operands()) {
      out.push(operand);
    }
    if (target.member() != null) {
      out.invoke(target.member());
    }
    out.pushSelf();
    out.pushFrameAddress(callee);
    out.spills.objectsMayHaveMoved(this);
    if (catches) {
      emitCatching(out, site);
    } else {
      out.invoke(
          target.invoker(), state == null ? null : out.exits.catching(state, ExitReason.UNWINDING));
      keepResult(out);
    }
  }

  private void emitCatching(CodeWriter out, int site) {
    Label handler = new Label();
    Label done = new Label();
    out.invoke(target.invoker(), handler);
    keepResult(out);
    out.code.visitJumpInsn(Opcodes.GOTO, done);
    out.placeHandler(handler);
    out.pushSite(site);
    out.invoke(HostCalls.MAKE_PENDING);
    out.pushLong(0);
    keepResult(out);
    out.place(done);
  }

  private void keepResult(CodeWriter out) {
    if (kind == null) {
      out.code.visitInsn(Opcodes.POP2);
    } else {
      out.fromBits(kind);
      out.define(this);
    }
  }
}
