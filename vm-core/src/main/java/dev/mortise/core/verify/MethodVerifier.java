package dev.mortise.core.verify;

import dev.mortise.core.classfile.Bytecode;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Method;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Follows the control flow of one method. The two ways to verify differ only in where the state at
 * a jump's target comes from: it is declared and checked, or it is inferred by merging.
 */
abstract class MethodVerifier {
  private static final String FALLS_OFF = "Control flow falls through code end";

  final Hierarchy hierarchy;
  final Bytecode code;
  final Instructions instructions;
  final State entry;

  /** The instruction at hand. */
  int bci;

  private final Effects effects;
  private final List<Bytecode.TryRange> ranges;

  /** For each range, the locals that last flowed to its handler. */
  private final Type[][] localsAtHandler;

  private MethodVerifier(Hierarchy hierarchy, Method method) {
    this.hierarchy = hierarchy;
    code = method.bytecode();
    instructions = new Instructions(code, method.holder().file().majorVersion());
    effects = new Effects(hierarchy, method, code);
    ranges = code.tryRanges();
    localsAtHandler = new Type[ranges.size()][];
    List<Type> locals = new ArrayList<>();
    if (!method.isStatic()) {
      locals.add(method.isConstructor() ? Type.UNINITIALIZED_THIS : hierarchy.currentType());
    }
    for (String parameter : method.signature().parameterDescriptors()) {
      Type.of(parameter).addTo(locals);
    }
    entry = new State(hierarchy, code, locals);
  }

  final void verify() {
    Rejection.unless(!instructions.hasSubroutines(), "Bad use of jsr or ret");
    for (Bytecode.TryRange range : ranges) {
      if (!instructions.startsAt(range.start())
          || !instructions.startsAt(range.handler())
          || (range.end() < code.length() && !instructions.startsAt(range.end()))) {
        throw GuestThrow.classFormat(
            "Illegal exception table range in class file " + hierarchy.current().name());
      }
      if (!hierarchy.isAssignable(caughtBy(range), Type.THROWABLE)) {
        throw new Rejection(
            "Catch type is not a subclass of Throwable", caughtBy(range), Type.THROWABLE);
      }
    }
    walk();
  }

  abstract void walk();

  /** Control may pass in this state, which the callee must not keep, to a target. */
  abstract void flow(State state, int target);

  /** Applies the instruction at hand, and says whether the next one may follow it. */
  @SuppressWarnings("ReferenceEquality") // The same array of locals needs no second look.
  final boolean step(State state) {
    for (int i = 0; i < localsAtHandler.length; i++) {
      Bytecode.TryRange range = ranges.get(i);
      if (bci >= range.start() && bci < range.end() && localsAtHandler[i] != state.locals()) {
        localsAtHandler[i] = state.locals();
        State thrown = state.withEmptyStack();
        thrown.push(caughtBy(range));
        flow(thrown, range.handler());
      }
    }
    effects.apply(state, bci);
    for (int target : targets()) {
      flow(state, target);
    }
    boolean fallsThrough = Effects.fallsThrough(code.u1(bci));
    Rejection.unless(!fallsThrough || code.next(bci) < code.length(), FALLS_OFF);
    return fallsThrough;
  }

  /** Where the instruction at hand may jump. */
  final int[] targets() {
    int opcode = code.u1(bci);
    int[] targets;
    if (opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH) {
      targets = code.switchTargets(bci);
    } else {
      targets = Bytecode.isJump(opcode) ? new int[] {code.jumpTarget(bci)} : new int[0];
    }
    for (int target : targets) {
      Rejection.unless(instructions.startsAt(target), "Illegal target of jump or branch");
    }
    return targets;
  }

  private Type caughtBy(Bytecode.TryRange range) {
    return range.catchType() == 0 ? Type.THROWABLE : hierarchy.classEntry(range.catchType());
  }

  /** Verification by type checking (JVMS 4.10.1): one pass, against the stack maps. */
  static final class Checking extends MethodVerifier {
    private final @Nullable State[] declared;

    Checking(Hierarchy hierarchy, Method method) {
      super(hierarchy, method);
      declared = StackMaps.read(hierarchy, code, instructions, entry);
    }

    @Override
    void walk() {
      State state = entry.copy();
      boolean reached = true;
      for (bci = 0; bci < code.length(); bci = code.next(bci)) {
        State here = declared[bci];
        Rejection.unless(reached || here != null, "Expecting a stack map frame");
        if (here != null) {
          if (reached) {
            state.checkAssignableTo(here, "Instruction type does not match stack map");
          }
          state = here.copy();
        }
        reached = step(state);
      }
    }

    @Override
    void flow(State state, int target) {
      State there = declared[target];
      if (there == null) {
        throw new Rejection("Expecting a stackmap frame at branch target " + target);
      }
      state.checkAssignableTo(there, "Inconsistent stackmap frames at branch target");
    }
  }

  /** Verification by type inference (JVMS 4.10.2), for class files without stack maps. */
  static final class Inferring extends MethodVerifier {
    private final @Nullable State[] inferred;
    private final BitSet joins = new BitSet();
    private final BitSet changed = new BitSet();

    Inferring(Hierarchy hierarchy, Method method) {
      super(hierarchy, method);
      inferred = new State[code.length()];
    }

    @Override
    void walk() {
      for (bci = 0; bci < code.length(); bci = code.next(bci)) {
        for (int target : targets()) {
          joins.set(target);
        }
      }
      flow(entry, 0);
      while (!changed.isEmpty()) {
        bci = changed.nextSetBit(0);
        changed.clear(bci);
        State state = Objects.requireNonNull(inferred[bci]).copy();
        while (step(state)) {
          bci = code.next(bci);
          if (joins.get(bci) || inferred[bci] != null) {
            flow(state, bci);
            break;
          }
        }
      }
    }

    @Override
    void flow(State state, int target) {
      State there = inferred[target];
      if (there == null) {
        inferred[target] = state.copy();
      }
      if (there == null || there.merge(state)) {
        changed.set(target);
      }
    }
  }
}
