package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/** Leaves for the interpreter unless a comparison holds. */
final class Guard extends Node {
  final Comparison comparison;
  ExitReason reason;

  /** The finding that this guard checks, if any. */
  @Nullable Probe reliesOn;

  Guard(Comparison comparison, Node left, Node right, ExitReason reason) {
    super(null, Effect.ORDERED, left, right);
    this.comparison = comparison;
    this.reason = reason;
  }

  @Override
  void emit(CodeWriter out) {
    Label exit = out.exits.to(requireNonNull(state), reason, reliesOn);
    comparison.negated().emitJump(out, inputs[0], inputs[1], exit);
  }
}
