package dev.mortise.core.interpreter;

import static dev.mortise.core.object.GuestObjects.nonNull;
import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.code.CallLink;
import dev.mortise.core.code.Cell;
import dev.mortise.core.code.ConstantLink;
import dev.mortise.core.code.FieldLink;
import dev.mortise.core.code.LockLink;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.Operands;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.code.TypeLink;
import dev.mortise.core.code.Word;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.options.ExecutionMode;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.gc.Allocator;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.locks.Locks;
import java.util.function.Consumer;

/**
 * Executes the instructions at which the {@link FastLoop} stops: the rare, the failing, and those
 * that call out.
 */
final class SlowInstructions {
  private final Vm vm;
  private final Locks locks;
  private final boolean profilesLocks;
  private final Semantics semantics;
  private final SlowPaths slowPaths;
  private final Quickener quickener;
  private final Allocator allocator;
  private final Consumer<JavaThread> onBreakpoint;

  SlowInstructions(Vm vm, Semantics semantics, Consumer<JavaThread> onBreakpoint) {
    this.vm = vm;
    this.semantics = semantics;
    this.onBreakpoint = onBreakpoint;
    locks = vm.locks();
    profilesLocks = vm.options().mode() == ExecutionMode.MIXED;
    allocator = vm.heap().allocator();
    slowPaths = new SlowPaths(vm);
    quickener = new Quickener(vm);
  }

  /** Returns the next position. */
  int execute(JavaThread self, RegisterCode code, long fp, int pc, long word) {
    int a = Word.a(word);
    switch (Word.op(word)) {
      case Op.LOAD_HANDLE -> Frame.set(fp, a, ((ConstantLink) code.links[pc]).handle.oop());
      case Op.CHECK_CAST_QUICK -> semantics.checkCast(Frame.get(fp, a), typeAt(code, pc));
      case Op.INSTANCE_OF_QUICK ->
          Frame.set(fp, a, isInstance(code, pc, Frame.get(fp, Word.b(word))) ? 1 : 0);
      case Op.NEW_QUICK -> Frame.set(fp, a, newInstance(self, code, fp, pc));

      default -> {
        code.anchorBefore(self, fp, pc);
        return executeAnchored(self, code, fp, pc, word);
      }
    }
    return pc + 1;
  }

  private boolean isInstance(RegisterCode code, int pc, @Oop long object) {
    boolean isInstance = semantics.isInstance(object, typeAt(code, pc));
    if (!isInstance && object != Oops.NULL) {
      code.cells.remember(pc, vm.model().klassId(object));
    }
    return isInstance;
  }

  private @Oop long newInstance(JavaThread self, RegisterCode code, long fp, int pc) {
    JavaClass type = (JavaClass) typeAt(code, pc);
    long object = allocator.tryAllocateInstance(self, type.id(), type.instanceBytes());
    if (object != Oops.NULL) {
      return object;
    }
    code.anchorBefore(self, fp, pc);
    return vm.objects().newInstance(self, type);
  }

  private int executeAnchored(JavaThread self, RegisterCode code, long fp, int pc, long word) {
    switch (Word.op(word)) {
      case Op.MONITOR_ENTER -> monitorEnter(self, fp, word, (LockLink) code.links[pc]);
      case Op.MONITOR_EXIT -> monitorExit(self, fp, word);
      case Op.GET_VOLATILE ->
          Frame.set(
              fp,
              Word.a(word),
              vm.objects()
                  .get(nonNull(Frame.get(fp, Word.b(word))), ((FieldLink) code.links[pc]).field));
      case Op.NEW_ARRAY_QUICK ->
          Frame.set(
              fp,
              Word.a(word),
              vm.objects()
                  .newArray(
                      self, (ArrayKlass) typeAt(code, pc), (int) Frame.get(fp, Word.b(word))));
      default -> {
        return Quickener.isUnresolved(Word.op(word))
            ? resolve(self, code, fp, pc, word)
            : executeRare(self, code, fp, pc, word);
      }
    }
    return pc + 1;
  }

  private void monitorEnter(JavaThread self, long fp, long word, LockLink profile) {
    long object = nonNull(Frame.get(fp, Word.a(word)));
    long record = Frame.address(fp, Word.b(word));
    if (Word.immediate(word) != 0) {
      self.lockSite = Word.immediate(word);
    }
    if (profilesLocks) {
      profile.count(locks.tryEnterReserved(self, object, vm.model().klassId(object)));
    }
    if (!locks.tryEnter(self, object, record)) {
      slowPaths.monitorEnter(self, object, record);
    }
  }

  private void monitorExit(JavaThread self, long fp, long word) {
    long object = nonNull(Frame.get(fp, Word.a(word)));
    long floor = Frame.get(fp, Word.b(word));
    if (!locks.tryExit(self, object, floor)) {
      slowPaths.monitorExit(self, object, floor, Word.immediate(word) != 0);
    }
  }

  private int resolve(JavaThread self, RegisterCode code, long fp, int pc, long word) {
    // A type test of null resolves nothing, so its class need not exist.
    if (Word.op(word) == Op.CHECK_CAST && Frame.get(fp, Word.a(word)) == Oops.NULL) {
      return pc + 1;
    }
    if (Word.op(word) == Op.INSTANCE_OF && Frame.get(fp, Word.b(word)) == Oops.NULL) {
      Frame.set(fp, Word.a(word), 0);
      return pc + 1;
    }
    long quick = quickener.resolve(self, code, pc);
    // While its class is being initialised, the instruction stays unresolved and is done here.
    return Quickener.isUnresolved(Word.op(code.word(pc))) ? execute(self, code, fp, pc, quick) : pc;
  }

  private int executeRare(JavaThread self, RegisterCode code, long fp, int pc, long word) {
    int result = Word.a(word);
    long a = Frame.get(fp, result);
    switch (Word.op(word)) {
      case Op.INVOKE_STATIC -> {
        long callee = Transfers.pushFrame(code.cells.at(pc), fp);
        code.cells.countCall(pc);
        Frame.set(
            fp,
            result,
            vm.part(Interpreter.class)
                .call(self, (CallLink) code.links[pc], Op.INVOKE_STATIC, callee));
      }
      case Op.BREAKPOINT -> onBreakpoint.accept(self);
      case Op.THROW -> throw self.raise(nonNull(a));
      case Op.CATCH -> Frame.set(fp, result, self.takePendingException());
      case Op.LOAD_BITS -> Frame.set(fp, result, ((ConstantLink) code.links[pc]).bits);
      case Op.NEW_MULTI_ARRAY -> Frame.set(fp, result, newMultiArray(self, code, fp, pc));
      case Op.OBJECT_INIT -> slowPaths.registerFinalizer(self, a);
      case Op.CHECK_UNLOCKED -> {
        if (self.topRecord != a) {
          throw slowPaths.unbalanced(self, a);
        }
      }
      case Op.IDIV, Op.IREM, Op.LDIV, Op.LREM -> throw GuestThrow.divisionByZero();
      default -> {
        return executeBinary(code, fp, pc, word, a, Frame.get(fp, Word.b(word)));
      }
    }
    return pc + Operands.length(word);
  }

  private int executeBinary(RegisterCode code, long fp, int pc, long word, long a, long b) {
    int op = Word.op(word);
    switch (op) {
      case Op.FREM ->
          UNSAFE.putLong(
              Frame.address(fp, Word.a(word)),
              Float.floatToRawIntBits(
                  Float.intBitsToFloat((int) b)
                      % UNSAFE.getFloat(Frame.address(fp, Word.c(word)))));
      case Op.DREM ->
          UNSAFE.putDouble(
              Frame.address(fp, Word.a(word)),
              Double.longBitsToDouble(b) % UNSAFE.getDouble(Frame.address(fp, Word.c(word))));
      case Op.PUT_VOLATILE -> vm.objects().set(nonNull(b), ((FieldLink) code.links[pc]).field, a);
      case Op.STORE_REF -> {
        int index = semantics.checkedIndex(b, (int) Frame.get(fp, Word.c(word)));
        semantics.checkStore(b, a);
        vm.model().putElement(b, index, a);
        if (a != Oops.NULL) {
          code.cells.remember(pc, Cell.pair(vm.model().klassId(b), vm.model().klassId(a)));
        }
      }
      default -> {
        // What is left is a failing access, or an instruction that another thread has just
        // quickened.
        if (op >= Op.LOAD_BYTE && op <= Op.STORE_64) {
          semantics.checkedIndex(b, (int) Frame.get(fp, Word.c(word)));
        }
        nonNull(b);
        return pc;
      }
    }
    return pc + 1;
  }

  private @Oop long newMultiArray(JavaThread self, RegisterCode code, long fp, int pc) {
    int[] lengths = new int[Word.b(code.word(pc))];
    for (int i = 0; i < lengths.length; i++) {
      lengths[i] = (int) Frame.get(fp, code.argument(pc, i));
    }
    Klass type =
        vm.resolver().klass(self, code.method.holder(), ((TypeLink) code.links[pc]).poolIndex);
    return vm.objects().newMultiArray(self, (ArrayKlass) type, lengths);
  }

  private static Klass typeAt(RegisterCode code, int pc) {
    return ((TypeLink) code.links[pc]).klass;
  }
}
