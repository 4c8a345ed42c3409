package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import org.jspecify.annotations.Nullable;

/** A primitive, null, or a guest object that is known while compiling. */
final class Constant extends Node {
  /** As a register would hold the value; 0 for an object. */
  final long bits;

  /** Objects move, so code reads them through a handle. */
  @Nullable Handle object;

  /** How many levels of this array's elements never change once they are set. */
  int stableDimensions;

  Constant(Kind kind, long bits) {
    super(kind, Effect.PURE);
    this.bits = bits;
  }

  Constant(Handle object, Klass klass) {
    this(Kind.REFERENCE, 0);
    this.object = object;
    nonNull = true;
    exactKlass = klass;
  }

  static Constant of(int value) {
    return new Constant(Kind.INT, value);
  }

  static Constant zero(Kind kind) {
    return new Constant(kind, 0);
  }

  /** Whether the node is zero, false or null. */
  static boolean isZero(Node node) {
    return node instanceof Constant constant && constant.bits == 0 && constant.object == null;
  }

  /** Whether both nodes are the same primitive, or both null. */
  static boolean haveSameBits(Node one, Node other) {
    return one instanceof Constant first
        && other instanceof Constant second
        && first.bits == second.bits
        && first.object == null
        && second.object == null;
  }

  @Override
  void emit(CodeWriter out) {
    if (object != null) {
      out.pushObject(object, Handle.class);
      out.invoke(HostCalls.HANDLE_OOP);
      return;
    }
    switch (valueKind()) {
      case INT -> out.pushInt((int) bits);
      case LONG, REFERENCE -> out.pushLong(bits);
      case FLOAT -> out.code.visitLdcInsn(Float.intBitsToFloat((int) bits));
      case DOUBLE -> out.code.visitLdcInsn(Double.longBitsToDouble(bits));
    }
  }
}
