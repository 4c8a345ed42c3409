package dev.mortise.core.compiler;

import dev.mortise.core.code.Failures;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.TypeLink;
import dev.mortise.core.code.Word;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import java.util.List;
import java.util.function.Supplier;

/**
 * Takes the checks that fail all the time straight to their handlers, with the exception that
 * {@link Failures} has ready. Any other failing check leaves for the interpreter.
 */
record FailingChecks(Compilation compilation, Parser frame) {
  /** Continues on the path on which the instruction passes those checks, if there is one. */
  void build(long word) {
    int op = Word.op(word);
    if (op >= Op.ARRAY_LENGTH && op <= Op.PUT_VOLATILE) {
      Node object = frame.get(Word.b(word));
      failIfZero(GuestThrow.NULL_POINTER, () -> object);
      if (op >= Op.LOAD_BYTE && op <= Op.STORE_REF) {
        failIf(
            Failures.INDEX,
            Comparison.BELOW.negated(),
            () -> List.of(frame.get(Word.c(word)), compilation.objects.length(object)));
      }
    } else if (op == Op.INVOKE_DIRECT || op == Op.INVOKE_VIRTUAL) {
      failIfZero(GuestThrow.NULL_POINTER, () -> frame.get(frame.code.argument(frame.pc(), 0)));
    } else if (op == Op.IDIV || op == Op.IREM || op == Op.LDIV || op == Op.LREM) {
      failIfZero(Failures.DIVISION, () -> frame.get(Word.c(word)));
    } else if (op == Op.CHECK_CAST_QUICK) {
      Klass type = ((TypeLink) frame.code.links[frame.pc()]).klass;
      failIfZero(
          Failures.CAST, () -> compilation.objects.typeTest(frame.get(Word.a(word)), type, true));
    }
  }

  private void failIfZero(String className, Supplier<Node> operand) {
    failIf(
        className,
        Comparison.EQ,
        () -> {
          Node value = operand.get();
          return List.of(value, Constant.zero(value.valueKind()));
        });
  }

  private void failIf(String className, Comparison failure, Supplier<List<Node>> operands) {
    GraphBuilder builder = compilation.builder;
    Handle exception = frame.code.failures.ready(frame.pc(), className);
    if (exception == null || !builder.isReachable()) {
      return;
    }
    List<Node> compared = operands.get();
    Path passes = builder.branch(failure.negated(), compared.getFirst(), compared.getLast());
    if (builder.isReachable()) {
      frame.dispatch(compilation.constants.of(exception));
    }
    builder.resume(passes);
  }
}
