package dev.mortise.core.compiler;

import dev.mortise.core.code.CallLink;
import dev.mortise.core.code.ConstantLink;
import dev.mortise.core.code.FieldLink;
import dev.mortise.core.code.Kind;
import dev.mortise.core.code.Link;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.Operands;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.code.TypeLink;
import dev.mortise.core.code.Word;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.interpreter.Interpreter;
import dev.mortise.core.interpreter.Quickener;
import dev.mortise.core.interpreter.Semantics;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.HandleScope;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs an instruction that was unresolved, or waiting for a class's initialisation, when its method
 * was compiled. The code calls it like a method, with the operands as arguments.
 */
final class LateInstruction extends Entry {
  private static final int RUNS_UNTIL_OUTDATED = 2000;

  private final Vm vm;
  private final RegisterCode code;
  private final int pc;
  private final List<Kind> operands = new ArrayList<>();
  private int quickRuns;

  LateInstruction(Vm vm, RegisterCode code, int pc) {
    this.vm = vm;
    this.code = code;
    this.pc = pc;
    Operands.visitUses(code, pc, (_, kind) -> operands.add(kind));
  }

  /** Whether the instruction has been resolved, and runs often enough to deserve better code. */
  boolean isOutdated() {
    return quickRuns >= RUNS_UNTIL_OUTDATED;
  }

  @Override
  public long invoke(JavaThread self, long fp) {
    self.top = fp;
    try {
      int op = Word.op(code.word(pc));
      boolean testsNull =
          (op == Op.CHECK_CAST || op == Op.INSTANCE_OF) && Frame.argument(fp, 0) == Oops.NULL;
      return testsNull ? 0 : execute(self, fp, Word.op(resolve(self, fp)));
    } catch (GuestThrow thrown) {
      self.top = fp;
      vm.throwables().makePending(self, thrown);
      throw GuestThrow.pending();
    }
  }

  private long resolve(JavaThread self, long fp) {
    long word = code.word(pc);
    if (!Quickener.isUnresolved(Word.op(word))) {
      quickRuns++;
      return word;
    }
    // Resolution runs guest code, whose frames take the place of the operands.
    try (HandleScope _ = self.handleScope()) {
      long[] values = new long[operands.size()];
      Handle[] references = new Handle[values.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = Frame.argument(fp, i);
        references[i] = self.handle(operands.get(i) == Kind.REFERENCE ? values[i] : Oops.NULL);
      }
      word = new Quickener(vm).resolve(self, code, pc);
      for (int i = 0; i < values.length; i++) {
        long value = operands.get(i) == Kind.REFERENCE ? references[i].oop() : values[i];
        Frame.set(fp, Frame.FIRST_ARGUMENT + i, value);
      }
      return word;
    }
  }

  private long execute(JavaThread self, long fp, int op) {
    Link link = code.links[pc];
    long first = Frame.argument(fp, 0);
    if (link instanceof CallLink call) {
      return vm.part(Interpreter.class).call(self, call, op, fp);
    } else if (link instanceof ConstantLink constant) {
      return op == Op.LOAD_BITS ? constant.bits : constant.handle.oop();
    } else if (link instanceof FieldLink access) {
      if (op <= Op.GET_VOLATILE) {
        return vm.objects().get(GuestObjects.nonNull(first), access.field);
      }
      vm.objects().set(GuestObjects.nonNull(Frame.argument(fp, 1)), access.field, first);
      return 0;
    }
    TypeLink type = (TypeLink) link;
    return switch (op) {
      case Op.NEW_QUICK -> vm.objects().newInstance(self, (JavaClass) type.klass);
      case Op.NEW_ARRAY_QUICK -> vm.objects().newArray(self, (ArrayKlass) type.klass, (int) first);
      case Op.NEW_MULTI_ARRAY -> newMultiArray(self, fp, type.poolIndex);
      case Op.INSTANCE_OF_QUICK -> new Semantics(vm).isInstance(first, type.klass) ? 1 : 0;
      default -> {
        new Semantics(vm).checkCast(first, type.klass);
        yield 0;
      }
    };
  }

  private @Oop long newMultiArray(JavaThread self, long fp, int poolIndex) {
    int[] lengths = new int[operands.size()];
    for (int i = 0; i < lengths.length; i++) {
      lengths[i] = (int) Frame.argument(fp, i);
    }
    Klass type = vm.resolver().klass(self, code.method.holder(), poolIndex);
    return vm.objects().newMultiArray(self, (ArrayKlass) type, lengths);
  }
}
