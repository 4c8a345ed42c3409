package dev.mortise.core.code;

import dev.mortise.core.classfile.Bytecode;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Method;
import dev.mortise.core.object.CoreClasses;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.FrameShapes;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Translates verified bytecode without subroutines to the register form. This class follows the
 * flow of control and the method's locks; {@link Expressions} does the straight-line instructions.
 */
public final class Translator {
  private static final List<Kind> EXCEPTION_ONLY = List.of(Kind.REFERENCE);
  private static final int COMPARAND_SHIFT = Long.SIZE - Word.REGISTER_BITS;

  private final Method method;
  private final Bytecode bytecode;
  private final MethodPlan plan;
  private final Map<Integer, List<Kind>> stacksAtTargets;
  private final Probes probes;
  private final BitSet breakpoints;
  private final boolean keepsVariables;
  private final CodeBuffer code;
  private final OperandStack stack;
  private final Expressions expressions;
  private final int[] positions;
  private final BitSet translated = new BitSet();
  private final List<Integer> jumps = new ArrayList<>();
  private int nextLockRecord;
  private boolean reachable = true;
  private boolean skippedReachableCode;

  private Translator(
      Method method,
      Bytecode bytecode,
      MethodPlan plan,
      Map<Integer, List<Kind>> stacksAtTargets,
      CoreClasses core,
      ObjectModel model,
      Probes probes) {
    this.method = method;
    this.probes = probes;
    breakpoints = probes.breakpoints(method);
    keepsVariables = probes.keepsVariables(method);
    this.bytecode = bytecode;
    this.plan = plan;
    this.stacksAtTargets = stacksAtTargets;
    code = new CodeBuffer(8 + bytecode.length() / 2);
    stack = new OperandStack(code, plan.operands);
    expressions = new Expressions(method.holder().pool(), bytecode, plan, code, stack, core, model);
    positions = new int[bytecode.length() + 1];
    nextLockRecord = plan.lockRecords;
  }

  public static RegisterCode translate(
      Method method,
      CoreClasses core,
      CodeSpace space,
      FrameShapes shapes,
      Probes probes,
      boolean counts) {
    Bytecode bytecode = method.bytecode();
    MethodPlan plan = new MethodPlan(method, bytecode);
    if (plan.slots + Cell.NEAR_ARGUMENTS > Word.MAX_REGISTER) {
      throw GuestThrow.stackOverflow();
    }
    Map<Integer, List<Kind>> stacks = new HashMap<>();
    for (Bytecode.TryRange range : bytecode.tryRanges()) {
      plan.jumpTargets.set(range.handler());
    }
    // Code that only a later jump reaches is skipped until that jump has shown its operand stack.
    while (true) {
      Translator pass = new Translator(method, bytecode, plan, stacks, core, space.model, probes);
      pass.prologue();
      pass.body();
      if (!pass.skippedReachableCode) {
        List<Handler> handlers = pass.handlers();
        pass.patchJumps();
        return new RegisterCode(method, pass.code, handlers, plan.slots, shapes, space, counts);
      }
    }
  }

  private void prologue() {
    if (plan.floor != 0) {
      code.emit(Op.SAVE_FLOOR, null, plan.floor, 0, 0);
    }
    if (!method.isSynchronized()) {
      return;
    }
    if (method.isStatic()) {
      ConstantLink mirror = new ConstantLink(0);
      mirror.handle = method.holder().mirrorHandle();
      code.emit(Op.LOAD_HANDLE, Kind.REFERENCE, plan.lockedObject, 0, mirror);
    } else if (plan.lockedObject != Frame.FIRST_ARGUMENT) {
      code.emit(Op.MOVE, Kind.REFERENCE, plan.lockedObject, Frame.FIRST_ARGUMENT, 0);
    }
    monitorEnter(plan.lockedObject);
  }

  private void monitorEnter(int object) {
    int pc =
        code.emit(
            Op.MONITOR_ENTER, null, object, nextLockRecord, probes.lockSite(method, code.bci));
    code.links[pc] = new LockLink();
    nextLockRecord += MethodPlan.RECORD_SLOTS;
  }

  /** Comes before every return, and before an exception leaves a method that locks. */
  private void epilogue() {
    if (method.isSynchronized()) {
      code.emit(Op.MONITOR_EXIT, null, plan.lockedObject, plan.floor, 1);
    }
    if (plan.hasMonitorInstructions) {
      code.emit(Op.CHECK_UNLOCKED, null, plan.floor, 0, 0);
    }
  }

  private void body() {
    List<Bytecode.TryRange> ranges = bytecode.tryRanges();
    for (int bci = 0; bci < bytecode.length(); bci = bytecode.next(bci)) {
      if (plan.jumpTargets.get(bci)) {
        reachHandlers(ranges, bci);
        startBlock(bci);
      }
      positions[bci] = code.size();
      if (reachable) {
        code.bci = bci;
        translated.set(bci);
        if (breakpoints.get(bci)) {
          breakpoint(bci);
        }
        bci = instruction(bci);
        if (keepsVariables && mayStopThread(bytecode.u1(bci))) {
          useVariables(bci);
        }
      }
    }
    positions[bytecode.length()] = code.size();
    for (Bytecode.TryRange range : ranges) {
      if (isReached(range)) {
        reach(range.handler(), EXCEPTION_ONLY, bytecode.length());
      }
    }
  }

  private void breakpoint(int bci) {
    stack.settleAll();
    code.emit(Op.BREAKPOINT, null, 0, 0, 0);
    useVariables(bci);
  }

  private static boolean mayStopThread(int opcode) {
    return opcode == Opcodes.MONITORENTER
        || (opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEDYNAMIC);
  }

  /**
   * Uses each variable in scope, so that until here it is live, and the collector keeps it right.
   */
  private void useVariables(int bci) {
    for (Bytecode.Variable variable : bytecode.variablesAt(bci)) {
      int register = plan.register(variable.local());
      code.emit(
          Op.MOVE, Kind.of(BasicType.of(variable.descriptor().charAt(0))), register, register, 0);
    }
  }

  private void reachHandlers(List<Bytecode.TryRange> ranges, int bci) {
    for (Bytecode.TryRange range : ranges) {
      if (range.handler() == bci && isReached(range)) {
        stacksAtTargets.put(bci, EXCEPTION_ONLY);
      }
    }
  }

  private boolean isReached(Bytecode.TryRange range) {
    int first = translated.nextSetBit(range.start());
    return first >= 0 && first < range.end();
  }

  private void startBlock(int bci) {
    List<Kind> kinds = reachable ? stack.settleAll() : stacksAtTargets.get(bci);
    reachable = kinds != null;
    if (kinds != null) {
      stack.reset(kinds);
    }
  }

  private void reach(int target, List<Kind> kinds, int from) {
    stacksAtTargets.put(target, kinds);
    skippedReachableCode |= target < from && !translated.get(target);
  }

  /** Returns the last bytecode that it consumed. */
  private int instruction(int bci) {
    int opcode = bytecode.u1(bci);
    if (opcode == Opcodes.LCMP && isFoldableTest(bci + 1)) {
      positions[bci + 1] = code.size();
      compare(bytecode.u1(bci + 1) - Opcodes.IFEQ, Kind.LONG, bci + 1);
      return bci + 1;
    }
    if (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IFLE) {
      branch(Op.IF_EQ_K + opcode - Opcodes.IFEQ, Kind.INT, stack.pop(), 0, bci);
    } else if (opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ICMPLE) {
      compare(opcode - Opcodes.IF_ICMPEQ, Kind.INT, bci);
    } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      returnFromMethod();
    } else {
      switch (opcode) {
        case Opcodes.IF_ACMPEQ, Opcodes.IF_ACMPNE ->
            compare(opcode - Opcodes.IF_ACMPEQ, Kind.REFERENCE, bci);
        case Opcodes.IFNULL, Opcodes.IFNONNULL ->
            branch(Op.IF_EQ_K + opcode - Opcodes.IFNULL, Kind.REFERENCE, stack.pop(), 0, bci);
        case Opcodes.GOTO, Bytecode.GOTO_W -> {
          jump(bytecode.jumpTarget(bci) > bci ? Op.GOTO : Op.LOOP, null, 0, 0, bci);
          reachable = false;
        }
        case Opcodes.TABLESWITCH, Opcodes.LOOKUPSWITCH -> switchOn(bci);
        case Opcodes.ATHROW -> {
          code.emit(Op.THROW, null, stack.pop(), 0, 0);
          reachable = false;
        }
        case Opcodes.MONITORENTER -> monitorEnter(stack.pop());
        case Opcodes.MONITOREXIT -> code.emit(Op.MONITOR_EXIT, null, stack.pop(), plan.floor, 0);
        default -> expressions.translate(bci, opcode);
      }
    }
    return bci;
  }

  private boolean isFoldableTest(int bci) {
    return !plan.jumpTargets.get(bci)
        && bytecode.u1(bci) >= Opcodes.IFEQ
        && bytecode.u1(bci) <= Opcodes.IFLE;
  }

  private void compare(int condition, Kind kind, int bci) {
    boolean constant = stack.topIsConstant(COMPARAND_SHIFT);
    int right = constant ? stack.popConstant() : stack.pop();
    branch((constant ? Op.IF_EQ_K : Op.IF_EQ) + condition, kind, stack.pop(), right, bci);
  }

  private void branch(int op, Kind kind, int left, int right, int bci) {
    if (bytecode.jumpTarget(bci) > bci) {
      jump(op, kind, left, right, bci);
      return;
    }
    stack.settleAll();
    int opposite = Op.IF_EQ + ((op - Op.IF_EQ) ^ 1);
    code.emit(opposite, kind, left, right, code.size() + 2);
    jump(Op.LOOP, null, 0, 0, bci);
  }

  private void jump(int op, @Nullable Kind kind, int left, int right, int bci) {
    int target = bytecode.jumpTarget(bci);
    reach(target, stack.settleAll(), bci);
    jumps.add(code.emit(op, kind, left, right, target));
  }

  private void switchOn(int bci) {
    int key = stack.pop();
    List<Kind> kinds = stack.settleAll();
    int[] targets = bytecode.switchTargets(bci);
    boolean loops = false;
    for (int target : targets) {
      reach(target, kinds, bci);
      loops |= target <= bci;
    }
    if (loops) {
      code.emit(Op.LOOP, null, 0, 0, code.size() + 1);
    }
    jumps.add(code.size());
    code.emit(Op.SWITCH, null, key, 0, new SwitchTable(bytecode.switchKeys(bci), targets));
    reachable = false;
  }

  private void returnFromMethod() {
    BasicType type = method.signature().result();
    if (type == BasicType.BYTE || type == BasicType.CHAR || type == BasicType.SHORT) {
      expressions.unary(
          type == BasicType.BYTE ? Op.I2B : type == BasicType.CHAR ? Op.I2C : Op.I2S, Kind.INT);
    }
    int result = type == BasicType.VOID ? 0 : stack.pop();
    epilogue();
    if (type == BasicType.VOID) {
      code.emit(Op.RETURN_VOID, null, 0, 0, 0);
    } else {
      code.emit(
          type == BasicType.BOOLEAN ? Op.RETURN_BOOLEAN : Op.RETURN, Kind.of(type), result, 0, 0);
    }
    reachable = false;
  }

  /** Each handler is entered through a stub, since ordinary jumps may reach its bytecode too. */
  private List<Handler> handlers() {
    List<Handler> handlers = new ArrayList<>();
    Map<Integer, Integer> stubs = new HashMap<>();
    for (Bytecode.TryRange range : bytecode.tryRanges()) {
      if (!isReached(range)) {
        continue;
      }
      Integer stub = stubs.get(range.handler());
      if (stub == null) {
        code.bci = range.handler();
        stub = code.emit(Op.CATCH, null, plan.operands, 0, 0);
        jumps.add(code.emit(Op.GOTO, null, 0, 0, range.handler()));
        stubs.put(range.handler(), stub);
      }
      handlers.add(
          new Handler(positions[range.start()], positions[range.end()], stub, range.catchType()));
    }
    if (plan.floor != 0) {
      handlers.add(
          new Handler(
              positions[0],
              positions[bytecode.length()],
              code.emit(Op.CATCH, null, plan.operands, 0, 0),
              0));
      epilogue();
      code.emit(Op.THROW, null, plan.operands, 0, 0);
    }
    return List.copyOf(handlers);
  }

  /** Turns the bytecode indexes in jumps into positions. */
  private void patchJumps() {
    for (int pc : jumps) {
      if (code.links[pc] instanceof SwitchTable table) {
        for (int i = 0; i < table.targets.length; i++) {
          table.targets[i] = positions[table.targets[i]];
        }
      } else {
        code.words[pc] =
            Word.withImmediate(code.words[pc], positions[Word.immediate(code.words[pc])]);
      }
    }
  }
}
