package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** A test of two ints, longs or references. The signed ones are in the order of the opcodes. */
enum Comparison {
  EQ(Opcodes.IFEQ),
  NE(Opcodes.IFNE),
  LT(Opcodes.IFLT),
  GE(Opcodes.IFGE),
  GT(Opcodes.IFGT),
  LE(Opcodes.IFLE),
  BELOW(Opcodes.IFLT),
  NOT_BELOW(Opcodes.IFGE);

  static final List<Comparison> SIGNED = List.of(EQ, NE, LT, GE, GT, LE);

  private final int againstZero;

  Comparison(int againstZero) {
    this.againstZero = againstZero;
  }

  Comparison negated() {
    return switch (this) {
      case EQ -> NE;
      case NE -> EQ;
      case LT -> GE;
      case GE -> LT;
      case GT -> LE;
      case LE -> GT;
      case BELOW -> NOT_BELOW;
      case NOT_BELOW -> BELOW;
    };
  }

  boolean holds(long left, long right) {
    return switch (this) {
      case EQ -> left == right;
      case LT -> left < right;
      case GT -> left > right;
      case BELOW -> Long.compareUnsigned(left, right) < 0;
      case NE, GE, LE, NOT_BELOW -> !negated().holds(left, right);
    };
  }

  void emitJump(CodeWriter out, Node left, Node right, Label target) {
    int opcode = againstZero;
    out.push(left);
    if (this == BELOW || this == NOT_BELOW) {
      out.push(right);
      out.invoke(HostCalls.COMPARE_UNSIGNED);
    } else if (left.kind != Kind.INT) {
      out.push(right);
      out.code.visitInsn(Opcodes.LCMP);
    } else if (!Constant.isZero(right)) {
      out.push(right);
      opcode += Opcodes.IF_ICMPEQ - Opcodes.IFEQ;
    }
    out.code.visitJumpInsn(opcode, target);
  }
}
