package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import dev.mortise.core.interpreter.Semantics;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassSpace;
import dev.mortise.heap.oop.BasicType;
import java.lang.reflect.Modifier;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Yields 1 if an object is an instance of a type, and else 0. */
final class TypeTest extends Node {
  final Klass type;

  /** Whether null passes, as it does a cast. */
  final boolean acceptsNull;

  private final boolean mayBeNull;
  private final Semantics semantics;

  TypeTest(Node object, Klass type, boolean mayBeNull, boolean acceptsNull, Semantics semantics) {
    super(Kind.INT, Effect.READ, object);
    this.type = type;
    this.mayBeNull = mayBeNull;
    this.acceptsNull = acceptsNull;
    this.semantics = semantics;
  }

  static boolean hasNoSubtypes(Klass type) {
    return type instanceof ArrayKlass array
        ? array.elementType() != BasicType.OBJECT || hasNoSubtypes(array.component())
        : Modifier.isFinal(type.accessFlags());
  }

  @Override
  void emit(CodeWriter out) {
    Label yes = new Label();
    Label no = new Label();
    Label done = new Label();
    if (mayBeNull) {
      Comparison.EQ.emitJump(out, inputs[0], Constant.zero(Kind.REFERENCE), acceptsNull ? yes : no);
    }
    if (hasNoSubtypes(type)) {
      out.pushKlassId(inputs[0]);
      out.pushInt(type.id());
      out.code.visitJumpInsn(Opcodes.IF_ICMPEQ, yes);
    } else {
      out.pushObject(semantics.space(), KlassSpace.class);
      out.pushKlassId(inputs[0]);
      out.pushInt(type.id());
      out.pushInt(type.superCheckOffset());
      out.invoke(HostCalls.IS_SUBTYPE_QUICK);
      out.code.visitJumpInsn(Opcodes.IFNE, yes);
      if (!type.isPrimary()) {
        out.pushObject(semantics, Semantics.class);
        out.pushKlassId(inputs[0]);
        out.pushObject(type, Klass.class);
        out.invoke(HostCalls.IS_SUBTYPE);
        out.code.visitJumpInsn(Opcodes.IFNE, yes);
      }
    }
    out.place(no);
    out.pushInt(0);
    out.define(this);
    out.code.visitJumpInsn(Opcodes.GOTO, done);
    out.place(yes);
    out.pushInt(1);
    out.define(this);
    out.place(done);
  }
}
